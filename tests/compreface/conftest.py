import copy

import pytest

ROOT = "/api/v1/recognition"


class Client:
    """Calls as CompreFace's clients do, with only `x-api-key`."""

    def __init__(self, api, secret):
        self.http = copy.copy(api)
        self.http.headers = {"x-api-key": secret}

    def __call__(self, method, path, file=None, json=None, **query):
        url = f"/api/v1{path}" if path.startswith("/") else f"{ROOT}/{path}"
        files = file if isinstance(file, dict) else file and {"file": ("image.jpg", file)}
        return self.http.request(method, url, params=query or None, files=files, json=json)

    def add(self, subject, image):
        answer = self("POST", "faces", image, subject=subject)
        assert answer.status_code == 201, answer.text
        return answer.json()["image_id"]

    def named(self, image, **query):
        """For each face, its first subject's name if any client would show it."""
        firsts = [
            f["subjects"][0] for f in self("POST", "recognize", image, **query).json()["result"]
        ]
        assert all(not 0.4 <= each["similarity"] < 0.9 for each in firsts)
        return [each["subject"] if each["similarity"] >= 0.4 else None for each in firsts]

    def subjects(self):
        return self("GET", "subjects/").json()["subjects"]


def error(answer):
    assert answer.json().keys() == {"message", "code"}, answer.text
    return answer.status_code, answer.json()["code"]


@pytest.fixture
def client(api):
    return Client(api, api.key("recorder").secret)
