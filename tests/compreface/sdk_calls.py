"""Make every call of `compreface-sdk`, and those of Viseron, and print the answers."""

import json
import sys
from pathlib import Path

from compreface import CompreFace

port, key, first, again, other, wall = sys.argv[1:]
viseron = {"limit": 0, "det_prob_threshold": 0.8, "prediction_count": 1, "status": False}
server = CompreFace("http://127.0.0.1", port, viseron)
recognition = server.init_face_recognition(key)
faces, subjects = recognition.get_face_collection(), recognition.get_subjects()
everything = {"face_plugins": "age,gender,mask,landmarks,calculator", "status": True}

answers = {"before training": recognition.recognize(Path(again).read_bytes())}
answers["delete nobody"] = faces.delete_all("Eileen Collins")
answers["add"] = added = faces.add(image_path=Path(first).read_bytes(), subject="Eileen Collins")
answers["add no face"] = faces.add(wall, "Eileen Collins", {"det_prob_threshold": 0.8})
answers["add subject"] = subjects.add("Grace")
answers["rename"] = subjects.update("Grace", "Grace Hopper")
answers["add other"] = faces.add(other, "Grace Hopper")
answers["subjects"] = subjects.list()
answers["faces"] = faces.list()
answers["recognize"] = recognition.recognize(Path(again).read_bytes())
answers["plugins"] = recognition.recognize(again, everything | {"prediction_count": 2})
answers["verify example"] = faces.verify(again, added["image_id"])
answers["detect"] = server.init_face_detection(key).detect(again, everything)
answers["verify"] = server.init_face_verification(key).verify(first, other)
answers["delete"] = faces.delete(added["image_id"])
answers["delete all of"] = faces.delete_all("Grace Hopper")
answers["delete subject"] = subjects.delete("Eileen Collins")
subjects.add("Last")
answers["delete subjects"] = subjects.delete_all()
print(json.dumps(answers))
