from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.import_job_status import ImportJobStatus, check_import_job_status

if TYPE_CHECKING:
    from ..models.import_counts import ImportCounts
    from ..models.import_report import ImportReport


T = TypeVar("T", bound="ImportJob")


@_attrs_define
class ImportJob:
    """
    Attributes:
        id (str):
        status (ImportJobStatus): After the last two, send the same files again.
        dry_run (bool):
        total (int):
        done (int):
        counts (ImportCounts):
        error (None | str):
        report (ImportReport | None): From the job's end, for a day or until staff are erased. Null in a list.
        created_at (datetime.datetime):
    """

    id: str
    status: ImportJobStatus
    dry_run: bool
    total: int
    done: int
    counts: ImportCounts
    error: None | str
    report: ImportReport | None
    created_at: datetime.datetime
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.import_report import ImportReport  # noqa: PLC0415

        id = self.id

        status: str = self.status

        dry_run = self.dry_run

        total = self.total

        done = self.done

        counts = self.counts.to_dict()

        error: None | str
        error = self.error

        report: dict[str, Any] | None
        if isinstance(self.report, ImportReport):
            report = self.report.to_dict()
        else:
            report = self.report

        created_at = self.created_at.isoformat()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "status": status,
                "dry_run": dry_run,
                "total": total,
                "done": done,
                "counts": counts,
                "error": error,
                "report": report,
                "created_at": created_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.import_counts import ImportCounts  # noqa: PLC0415
        from ..models.import_report import ImportReport  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        status = check_import_job_status(d.pop("status"))

        dry_run = d.pop("dry_run")

        total = d.pop("total")

        done = d.pop("done")

        counts = ImportCounts.from_dict(d.pop("counts"))

        def _parse_error(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        error = _parse_error(d.pop("error"))

        def _parse_report(data: object) -> ImportReport | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                report_type_0 = ImportReport.from_dict(data)

                return report_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(ImportReport | None, data)

        report = _parse_report(d.pop("report"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        import_job = cls(
            id=id,
            status=status,
            dry_run=dry_run,
            total=total,
            done=done,
            counts=counts,
            error=error,
            report=report,
            created_at=created_at,
        )

        import_job.additional_properties = d
        return import_job

    @property
    def additional_keys(self) -> list[str]:
        return list(self.additional_properties.keys())

    def __getitem__(self, key: str) -> Any:
        return self.additional_properties[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self.additional_properties[key] = value

    def __delitem__(self, key: str) -> None:
        del self.additional_properties[key]

    def __contains__(self, key: str) -> bool:
        return key in self.additional_properties
