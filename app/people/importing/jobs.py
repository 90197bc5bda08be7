"""Run an import inside the server, as a job whose progress any replica can report."""

import json
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from sqlmodel import Session, col, delete, select

from app.core.caller import Caller
from app.core.clock import now
from app.core.errors import Conflict, Refusal
from app.db.blobs import pad, unpad
from app.db.database import Database
from app.db.lookup import by_id
from app.db.pages import Page, page_of
from app.db.tables import ImportJob, ImportReport
from app.gallery.gallery import mark_erasure
from app.people.importing.importer import ImportOptions, PersonImporter
from app.people.importing.report import RecordResult, count_results
from app.people.importing.roster import Roster
from app.people.importing.sync import find_missing
from app.site import Site

REPORT_LIFE = timedelta(days=1)
SILENCE = timedelta(minutes=5)  # with no progress, after which a job's server is taken to be dead
SAVE_EVERY = 0.5  # seconds

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class JobDetails:
    job: ImportJob
    report: dict[str, Any] | None = None

    @property
    def status(self) -> str:
        dead = self.job.status == "running" and abs(now() - self.job.updated_at) > SILENCE
        return "interrupted" if dead else self.job.status


class ImportRunner:
    def __init__(self, site: Site) -> None:
        self._site, self._stopping = site, threading.Event()
        self._thread: threading.Thread | None = None

    def start(
        self,
        caller: Caller,
        roster: Roster,
        options: ImportOptions,
        sync: bool,
        may_suspend: int | None,
    ) -> JobDetails:
        """Start a job. A sync may suspend `may_suspend` people or, without that, only a few."""
        site, missing = self._site, find_missing(self._site, roster) if sync else None
        if (
            missing
            and (missing.is_many if may_suspend is None else len(missing.people) > may_suspend)
            and not options.dry_run
        ):
            count = len(missing.people)
            detail = f"{missing} If that is right, send it again with `may_suspend={count}`."
            raise Conflict("many_missing", detail, missing=count)
        # The doors keep half of the cores.
        options = replace(options, workers=max(site.settings.workers // 2, 1))
        importer = PersonImporter(site, caller, options)
        total = len(roster.entries + roster.refused) + len(missing.people if missing else [])
        with site.db.write() as session:
            running = session.exec(select(ImportJob).where(ImportJob.status == "running"))
            if other := next((job for job in running if JobDetails(job).status == "running"), None):
                raise Conflict("import_running", "Another import is running.", import_id=other.id)
            session.add(job := ImportJob(dry_run=options.dry_run, total=total))
        work = job.number, roster, importer.run(roster, missing)
        self._thread = threading.Thread(target=self._run, args=work, name="import")
        self._thread.start()
        return JobDetails(job)

    def close(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _run(self, number: int, roster: Roster, running: Generator[RecordResult]) -> None:
        results: list[RecordResult] = []
        status, error, saved_at = "done", None, time.monotonic()
        try:
            with closing(running):
                for result in running:
                    results.append(result)
                    if self._stopping.is_set():
                        status = "interrupted"
                        break
                    if time.monotonic() - saved_at > SAVE_EVERY:
                        with self._site.db.write() as session:
                            _save_progress(session, number, results)
                        saved_at = time.monotonic()
        except Exception as fault:
            log.exception("An import failed.")
            status = "failed"
            error = fault.detail if isinstance(fault, Refusal) else "The server's log says why."
        report = json.dumps(_report(roster, results)).encode()
        with self._site.db.write() as session:
            _save_progress(session, number, results).sqlmodel_update(
                {"status": status, "error": error}
            )
            session.add(ImportReport(import_job_number=number, rows=pad(report)))


def list_jobs(db: Database, cursor: str | None, limit: int) -> Page[JobDetails]:
    with db.read() as session:
        page = page_of(session, ImportJob, select(ImportJob), cursor, limit, newest_first=True)
    return Page(list(map(JobDetails, page.items)), page.next_cursor)


def get_job(db: Database, job_id: str) -> JobDetails:
    with db.read() as session:
        job = by_id(session, ImportJob, job_id)
        report = session.get(ImportReport, job.number)
    return JobDetails(job, json.loads(unpad(report.rows)) if report else None)


def forget_old_reports(site: Site) -> None:
    ended = col(ImportJob.updated_at)
    old = ~ended.between(now() - REPORT_LIFE, now() + REPORT_LIFE)
    with site.db.read() as session:
        numbers = session.exec(select(ImportJob.number).join(ImportReport).where(old)).all()
    if numbers:
        with site.db.write() as session:
            mark_erasure(session)
            session.exec(
                delete(ImportReport).where(col(ImportReport.import_job_number).in_(numbers))
            )


def _save_progress(session: Session, number: int, results: list[RecordResult]) -> ImportJob:
    job = session.get_one(ImportJob, number)
    job.done, job.counts, job.updated_at = len(results), count_results(results), now()
    return job


def _report(roster: Roster, results: list[RecordResult]) -> dict[str, Any]:
    """List the rows in which there is something to see."""
    problems = defaultdict(list)
    for each in roster.problems + [problem for result in results for problem in result.problems]:
        photo = each.photo and each.photo.name
        problems[each.place].append({"photo": photo, "code": each.code, "detail": each.detail})
    rows = [
        {
            "place": each.entry.place,
            "name": each.entry.facts["name"],
            "person_id": each.person_id,
            "result": each.result,
            "needs_photo": each.needs_photo,
            "changes": [change._asdict() for change in each.changes],
            "problems": problems[each.entry.place],
            "keeping_access": each.keeping_access,
        }
        for each in results
        if each.result != "unchanged" or each.needs_photo or problems[each.entry.place]
    ]
    return {"remarks": roster.remarks, "rows": rows}
