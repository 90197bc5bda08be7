"""One verdict from all the checks of a document."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from iso3166 import countries

from app.core.reasons import Reason
from app.db.tables import Country
from app.documents.reading.fields import Reading
from app.documents.selfie import SelfieResult
from app.documents.uv.check import UvSide

Outcome = Literal["pass", "review", "fail"]

# These are evidence against the document or its holder. Any other reason is only a doubt.
FAILING = {
    Reason.DOCUMENT_EXPIRED,
    Reason.WRONG_CHECK_DIGITS,
    Reason.PAPER_GLOWS,
    Reason.FEATURE_MISSING,
    Reason.SPOOF_SUSPECTED,
    Reason.SELFIE_IS_PORTRAIT,
    Reason.SELFIE_MISMATCH,
}
# The issuer that a country's documents print, where it is not the country's own ISO 3166 code.
OTHER_ISSUERS = {"DEU": "D", "XKX": "RKS", "HKG": "CHN", "MAC": "CHN"}


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reasons: list[Reason]  # the failing ones first

    @classmethod
    def of(cls, reasons: Iterable[Reason]) -> Verdict:
        ranked = sorted(dict.fromkeys(reasons), key=lambda reason: reason not in FAILING)
        return cls("pass" if not ranked else "fail" if ranked[0] in FAILING else "review", ranked)


def judge_document(
    reading: Reading,
    country: Country | None,
    match_reasons: Sequence[Reason],
    uv: Sequence[UvSide],
    selfie: SelfieResult | None,
) -> Verdict:
    """Combine the checks. A document needs no template to pass, nor a selfie unless one is sent."""
    reasons = [*reading.reasons, *_faults_of_fields(reading, country)]
    reasons += [each for each in match_reasons if each is Reason.SIDES_DISAGREE]
    reasons += [reason for side in uv for reason in side.check.reasons]
    if selfie:
        mismatch = selfie.verification and not selfie.verification.match
        reasons += [Reason.SELFIE_MISMATCH] if mismatch else selfie.reasons
    return Verdict.of(reasons)


def _faults_of_fields(reading: Reading, country: Country | None) -> Iterator[Reason]:
    if not reading.fields or Reason.ZONE_UNCLEAR in reading.reasons:
        return
    if reading.expired is not False:
        yield Reason.DOCUMENT_EXPIRED if reading.expired else Reason.EXPIRY_UNKNOWN
    known = country and (
        countries.get(country.name, None) or countries.get(country.code or "", None)
    )
    if known and reading.fields.issuer not in (known.alpha3, OTHER_ISSUERS.get(known.alpha3)):
        yield Reason.ISSUER_MISMATCH
