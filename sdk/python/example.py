"""python example.py URL KEY PHOTO ANOTHER_PHOTO DOCUMENT"""

import sys
from io import BytesIO
from pathlib import Path

from doorsight_client import AuthenticatedClient
from doorsight_client.api.documents import match_document
from doorsight_client.api.door import identify
from doorsight_client.api.persons import enrol, get_person
from doorsight_client.models import EnrolForm, IdentifyForm, MatchDocumentForm, Problem
from doorsight_client.types import File

url, key, *paths = sys.argv[1:]
photo, another, document = (File(BytesIO(Path(each).read_bytes()), "photo") for each in paths)

with AuthenticatedClient(url, key) as client:
    enrolment = enrol.sync(client=client, body=EnrolForm(image=[photo], name="Eileen Collins"))
    print("enrolled", enrolment.person.name)

    answer = identify.sync(client=client, body=IdentifyForm(image=[another], liveness="off"))
    print(answer.decision, answer.person.name)

    papers = match_document.sync(client=client, body=MatchDocumentForm(image=document))
    print(papers.decision, papers.template.country)

    # An error is returned, not raised.
    missing = get_person.sync("nobody", client=client)
    if isinstance(missing, Problem):
        print(missing.status, missing.code)
