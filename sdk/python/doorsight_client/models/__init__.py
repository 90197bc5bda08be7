"""Contains all the data models used in inputs/outputs"""

from .accept_invitation_form import AcceptInvitationForm
from .acceptance import Acceptance
from .acceptance_status import AcceptanceStatus
from .add_faces_form import AddFacesForm
from .add_faces_form_liveness import AddFacesFormLiveness
from .add_sample_form import AddSampleForm
from .assess_quality_form import AssessQualityForm
from .assessed_face import AssessedFace
from .assessment import Assessment
from .attendance import Attendance
from .attendance_row import AttendanceRow
from .attendee import Attendee
from .attendee_kind import AttendeeKind
from .box import Box
from .build import Build
from .build_precision import BuildPrecision
from .bulk_changes import BulkChanges
from .bulk_changes_subjects_become_type_0 import BulkChangesSubjectsBecomeType0
from .calibration import Calibration
from .calibration_page import CalibrationPage
from .candidate import Candidate
from .candidate_side import CandidateSide
from .challenge import Challenge
from .challenge_steps_item import ChallengeStepsItem
from .check_in import CheckIn
from .check_in_form import CheckInForm
from .check_in_form_liveness import CheckInFormLiveness
from .check_in_verdict import CheckInVerdict
from .check_liveness_form import CheckLivenessForm
from .consent import Consent
from .count import Count
from .count_persons_kind import CountPersonsKind
from .count_persons_status import CountPersonsStatus
from .country import Country
from .country_page import CountryPage
from .create_template_form import CreateTemplateForm
from .cues import Cues
from .detect_form import DetectForm
from .detection import Detection
from .document_fields import DocumentFields
from .document_fields_sex_type_0 import DocumentFieldsSexType0
from .document_match import DocumentMatch
from .document_match_decision import DocumentMatchDecision
from .document_match_side_type_0 import DocumentMatchSideType0
from .document_match_verdict import DocumentMatchVerdict
from .document_trial import DocumentTrial
from .door import Door
from .door_page import DoorPage
from .embed_form import EmbedForm
from .embedded_face import EmbeddedFace
from .embeddings import Embeddings
from .enrol_form import EnrolForm
from .enrol_form_kind import EnrolFormKind
from .enrol_form_liveness import EnrolFormLiveness
from .enrolled_face import EnrolledFace
from .enrolment import Enrolment
from .esphome_relay import EsphomeRelay
from .event import Event
from .event_candidate import EventCandidate
from .event_key import EventKey
from .event_page import EventPage
from .event_person import EventPerson
from .event_relay_type_0 import EventRelayType0
from .export_attendance_by import ExportAttendanceBy
from .export_events_decision import ExportEventsDecision
from .exported_face import ExportedFace
from .expression import Expression
from .expression_label import ExpressionLabel
from .expressions import Expressions
from .expressive_face import ExpressiveFace
from .face import Face
from .face_page import FacePage
from .get_attendance_by import GetAttendanceBy
from .get_specimen_image_light import GetSpecimenImageLight
from .get_specimen_image_side import GetSpecimenImageSide
from .get_uv_regions_side import GetUvRegionsSide
from .group import Group
from .group_changes import GroupChanges
from .group_name import GroupName
from .group_page import GroupPage
from .head_pose import HeadPose
from .health import Health
from .home_assistant_relay import HomeAssistantRelay
from .hours import Hours
from .hours_days_item import HoursDaysItem
from .http_relay import HttpRelay
from .http_relay_auth import HttpRelayAuth
from .http_relay_headers import HttpRelayHeaders
from .http_relay_method import HttpRelayMethod
from .identification import Identification
from .identification_decision import IdentificationDecision
from .identify_form import IdentifyForm
from .identify_form_liveness import IdentifyFormLiveness
from .import_change import ImportChange
from .import_counts import ImportCounts
from .import_job import ImportJob
from .import_job_page import ImportJobPage
from .import_job_status import ImportJobStatus
from .import_problem import ImportProblem
from .import_report import ImportReport
from .import_row import ImportRow
from .import_row_result import ImportRowResult
from .inside import Inside
from .invitation import Invitation
from .invitation_page import InvitationPage
from .invitation_status import InvitationStatus
from .issued_invitation import IssuedInvitation
from .issued_invitation_status import IssuedInvitationStatus
from .issued_key import IssuedKey
from .issued_key_direction_type_0 import IssuedKeyDirectionType0
from .issued_key_liveness_type_0 import IssuedKeyLivenessType0
from .issued_key_role import IssuedKeyRole
from .issued_webhook import IssuedWebhook
from .key import Key
from .key_changes import KeyChanges
from .key_changes_direction_type_0 import KeyChangesDirectionType0
from .key_changes_liveness import KeyChangesLiveness
from .key_direction_type_0 import KeyDirectionType0
from .key_liveness_type_0 import KeyLivenessType0
from .key_page import KeyPage
from .key_role import KeyRole
from .label_expression_form import LabelExpressionForm
from .library_statistics import LibraryStatistics
from .list_events_decision import ListEventsDecision
from .list_invitations_status import ListInvitationsStatus
from .list_persons_kind import ListPersonsKind
from .list_persons_order import ListPersonsOrder
from .list_persons_status import ListPersonsStatus
from .liveness import Liveness
from .liveness_level import LivenessLevel
from .liveness_movements_type_0_item import LivenessMovementsType0Item
from .liveness_verdict import LivenessVerdict
from .lockdown import Lockdown
from .lookalike import Lookalike
from .lookalike_page import LookalikePage
from .match_document_form import MatchDocumentForm
from .metadata import Metadata
from .model_page import ModelPage
from .model_status import ModelStatus
from .mqtt_relay import MqttRelay
from .named_person import NamedPerson
from .named_person_kind import NamedPersonKind
from .new_invitation import NewInvitation
from .new_invitation_kind import NewInvitationKind
from .new_invitation_metadata import NewInvitationMetadata
from .new_key import NewKey
from .new_key_direction_type_0 import NewKeyDirectionType0
from .new_key_liveness import NewKeyLiveness
from .new_key_role import NewKeyRole
from .new_schedule import NewSchedule
from .new_uv_region import NewUvRegion
from .new_uv_regions import NewUvRegions
from .new_webhook import NewWebhook
from .own_invitation import OwnInvitation
from .pairing import Pairing
from .paper import Paper
from .paper_side import PaperSide
from .person import Person
from .person_changes import PersonChanges
from .person_changes_kind import PersonChangesKind
from .person_changes_metadata import PersonChangesMetadata
from .person_export import PersonExport
from .person_export_snapshots import PersonExportSnapshots
from .person_inside import PersonInside
from .person_kind import PersonKind
from .person_metadata import PersonMetadata
from .person_page import PersonPage
from .person_status import PersonStatus
from .photo_report import PhotoReport
from .placement import Placement
from .placement_side import PlacementSide
from .preview import Preview
from .preview_form import PreviewForm
from .probabilities import Probabilities
from .problem import Problem
from .quality import Quality
from .quality_components import QualityComponents
from .read_document_form import ReadDocumentForm
from .readiness import Readiness
from .readiness_clock import ReadinessClock
from .readiness_status import ReadinessStatus
from .reading import Reading
from .reading_source_type_0 import ReadingSourceType0
from .recognition import Recognition
from .recognize_form import RecognizeForm
from .recognized_face import RecognizedFace
from .relay_state import RelayState
from .relay_state_settings import RelayStateSettings
from .sample import Sample
from .schedule import Schedule
from .schedule_changes import ScheduleChanges
from .schedule_page import SchedulePage
from .selfie_check import SelfieCheck
from .set_uv_regions_side import SetUvRegionsSide
from .shelly_relay import ShellyRelay
from .site_settings import SiteSettings
from .size import Size
from .snapshot_owner import SnapshotOwner
from .start_import_form import StartImportForm
from .start_import_form_dates import StartImportFormDates
from .stream_events_decision import StreamEventsDecision
from .tasmota_relay import TasmotaRelay
from .template import Template
from .template_changes import TemplateChanges
from .template_page import TemplatePage
from .threshold import Threshold
from .traffic import Traffic
from .traffic_hour import TrafficHour
from .try_document_form import TryDocumentForm
from .uv_check import UvCheck
from .uv_check_verdict import UvCheckVerdict
from .uv_feature import UvFeature
from .uv_feature_side import UvFeatureSide
from .uv_region import UvRegion
from .uv_regions import UvRegions
from .verification import Verification
from .verify_form import VerifyForm
from .webhook import Webhook
from .webhook_page import WebhookPage

__all__ = (
    "Acceptance",
    "AcceptanceStatus",
    "AcceptInvitationForm",
    "AddFacesForm",
    "AddFacesFormLiveness",
    "AddSampleForm",
    "AssessedFace",
    "Assessment",
    "AssessQualityForm",
    "Attendance",
    "AttendanceRow",
    "Attendee",
    "AttendeeKind",
    "Box",
    "Build",
    "BuildPrecision",
    "BulkChanges",
    "BulkChangesSubjectsBecomeType0",
    "Calibration",
    "CalibrationPage",
    "Candidate",
    "CandidateSide",
    "Challenge",
    "ChallengeStepsItem",
    "CheckIn",
    "CheckInForm",
    "CheckInFormLiveness",
    "CheckInVerdict",
    "CheckLivenessForm",
    "Consent",
    "Count",
    "CountPersonsKind",
    "CountPersonsStatus",
    "Country",
    "CountryPage",
    "CreateTemplateForm",
    "Cues",
    "DetectForm",
    "Detection",
    "DocumentFields",
    "DocumentFieldsSexType0",
    "DocumentMatch",
    "DocumentMatchDecision",
    "DocumentMatchSideType0",
    "DocumentMatchVerdict",
    "DocumentTrial",
    "Door",
    "DoorPage",
    "EmbeddedFace",
    "Embeddings",
    "EmbedForm",
    "EnrolForm",
    "EnrolFormKind",
    "EnrolFormLiveness",
    "EnrolledFace",
    "Enrolment",
    "EsphomeRelay",
    "Event",
    "EventCandidate",
    "EventKey",
    "EventPage",
    "EventPerson",
    "EventRelayType0",
    "ExportAttendanceBy",
    "ExportedFace",
    "ExportEventsDecision",
    "Expression",
    "ExpressionLabel",
    "Expressions",
    "ExpressiveFace",
    "Face",
    "FacePage",
    "GetAttendanceBy",
    "GetSpecimenImageLight",
    "GetSpecimenImageSide",
    "GetUvRegionsSide",
    "Group",
    "GroupChanges",
    "GroupName",
    "GroupPage",
    "HeadPose",
    "Health",
    "HomeAssistantRelay",
    "Hours",
    "HoursDaysItem",
    "HttpRelay",
    "HttpRelayAuth",
    "HttpRelayHeaders",
    "HttpRelayMethod",
    "Identification",
    "IdentificationDecision",
    "IdentifyForm",
    "IdentifyFormLiveness",
    "ImportChange",
    "ImportCounts",
    "ImportJob",
    "ImportJobPage",
    "ImportJobStatus",
    "ImportProblem",
    "ImportReport",
    "ImportRow",
    "ImportRowResult",
    "Inside",
    "Invitation",
    "InvitationPage",
    "InvitationStatus",
    "IssuedInvitation",
    "IssuedInvitationStatus",
    "IssuedKey",
    "IssuedKeyDirectionType0",
    "IssuedKeyLivenessType0",
    "IssuedKeyRole",
    "IssuedWebhook",
    "Key",
    "KeyChanges",
    "KeyChangesDirectionType0",
    "KeyChangesLiveness",
    "KeyDirectionType0",
    "KeyLivenessType0",
    "KeyPage",
    "KeyRole",
    "LabelExpressionForm",
    "LibraryStatistics",
    "ListEventsDecision",
    "ListInvitationsStatus",
    "ListPersonsKind",
    "ListPersonsOrder",
    "ListPersonsStatus",
    "Liveness",
    "LivenessLevel",
    "LivenessMovementsType0Item",
    "LivenessVerdict",
    "Lockdown",
    "Lookalike",
    "LookalikePage",
    "MatchDocumentForm",
    "Metadata",
    "ModelPage",
    "ModelStatus",
    "MqttRelay",
    "NamedPerson",
    "NamedPersonKind",
    "NewInvitation",
    "NewInvitationKind",
    "NewInvitationMetadata",
    "NewKey",
    "NewKeyDirectionType0",
    "NewKeyLiveness",
    "NewKeyRole",
    "NewSchedule",
    "NewUvRegion",
    "NewUvRegions",
    "NewWebhook",
    "OwnInvitation",
    "Pairing",
    "Paper",
    "PaperSide",
    "Person",
    "PersonChanges",
    "PersonChangesKind",
    "PersonChangesMetadata",
    "PersonExport",
    "PersonExportSnapshots",
    "PersonInside",
    "PersonKind",
    "PersonMetadata",
    "PersonPage",
    "PersonStatus",
    "PhotoReport",
    "Placement",
    "PlacementSide",
    "Preview",
    "PreviewForm",
    "Probabilities",
    "Problem",
    "Quality",
    "QualityComponents",
    "ReadDocumentForm",
    "Readiness",
    "ReadinessClock",
    "ReadinessStatus",
    "Reading",
    "ReadingSourceType0",
    "Recognition",
    "RecognizedFace",
    "RecognizeForm",
    "RelayState",
    "RelayStateSettings",
    "Sample",
    "Schedule",
    "ScheduleChanges",
    "SchedulePage",
    "SelfieCheck",
    "SetUvRegionsSide",
    "ShellyRelay",
    "SiteSettings",
    "Size",
    "SnapshotOwner",
    "StartImportForm",
    "StartImportFormDates",
    "StreamEventsDecision",
    "TasmotaRelay",
    "Template",
    "TemplateChanges",
    "TemplatePage",
    "Threshold",
    "Traffic",
    "TrafficHour",
    "TryDocumentForm",
    "UvCheck",
    "UvCheckVerdict",
    "UvFeature",
    "UvFeatureSide",
    "UvRegion",
    "UvRegions",
    "Verification",
    "VerifyForm",
    "Webhook",
    "WebhookPage",
)
