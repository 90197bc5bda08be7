"""The label files of `train detector`, as people save them."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.errors import Invalid
from app.training.detector.examples import Example, in_order
from app.training.detector.folder import found_faces, read_data_set
from app.training.detector.labels import read_labelme, read_yolo
from app.training.detector.mosaic import Mosaics
from app.vision.photos import Photo, to_jpeg
from tests.pictures import collins, hopper, wall

POINTS = [(0.4, 0.4), (0.6, 0.4), (0.5, 0.5), (0.42, 0.6), (0.58, 0.6)]
FACE = [0.5, 0.5, 0.4, 0.6, *np.ravel(POINTS)]
LINE = " ".join(map(str, [0, *FACE]))


@pytest.mark.parametrize(
    "content",
    [
        LINE.encode(),
        f"\ufeff\r\n{LINE}  \r\n\r\n".encode(),
        f"# a title\n{LINE.replace(' ', chr(9))}".encode("utf-16"),
        LINE.replace(" ", ", ").encode(),
        ("0.0;0.5;0.5;0.4;0.6;" + ";".join(f"{x};{y};2" for x, y in POINTS)).encode(),
    ],
)
def test_a_yolo_file_reads_the_same_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "a.txt").write_bytes(content)
    np.testing.assert_allclose(read_yolo(path), [FACE])


@pytest.mark.parametrize("landmarks", ["", " -1" * 10, " 0" * 15, " 0.3 0.3 0" * 5])
def test_landmarks_may_be_left_out(tmp_path, landmarks):
    (path := tmp_path / "a.txt").write_text(f"0 0.5 0.5 0.4 0.6{landmarks}")
    assert np.isnan(read_yolo(path)[0, 4:]).all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE.replace(".", ","), "decimal points"),
        ("0 0.5 0.5 0.4", "4 values"),
        ("0 320 240 100 120", "from 0 to 1"),
        ("0 0.5 0.5 0 nan", "from 0 to 1"),
        ("1 0.5 0.5 0.4 0.6", "class is 1"),
        (f"{LINE.rsplit(' ', 2)[0]} -40 0.5", "far from its box"),
        (f"{LINE.rsplit(' ', 2)[0]} 320 240", "from 0 to 1"),
        ("face 0.5 0.5 0.4 0.6", "'face'"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (path := tmp_path / "a.txt").write_text(f"{LINE}\n\n{line}")
    with pytest.raises(Invalid, match=rf"a\.txt, line 3: .*{cause}"):
        read_yolo(path)


def test_a_file_that_is_not_text_is_named_and_an_empty_one_has_no_face(tmp_path):
    for empty in b"", b"\xef\xbb\xbf", b"\r\n":
        (path := tmp_path / "a.txt").write_bytes(empty)
        assert len(read_yolo(path)) == 0
    path.write_bytes(f"# café\n{LINE}".encode("cp1252"))
    with pytest.raises(Invalid, match=r"a\.txt.*UTF-8"):
        read_yolo(path)


def labelme(points=POINTS, names=("left_eye", "Right Eye", "nose", "mouth 1", "mouth 2")):
    shapes = [
        {"label": n, "points": [np.multiply(p, 100).tolist()]}
        for n, p in zip(names, points, strict=False)
    ]
    box = {"label": "face", "points": [[70, 80], [30, 20]], "shape_type": "rectangle"}
    return json.dumps({"shapes": [*shapes[::-1], box], "imageWidth": 100, "imageHeight": 100})


def test_labelme_points_may_come_in_any_order(tmp_path):
    for content in labelme(), labelme(names="12345"):
        (path := tmp_path / "a.json").write_text(content)
        np.testing.assert_allclose(in_order(read_labelme(path, 640, 480)), [FACE])
    for content, cause in (
        (labelme(POINTS[:4]), "shape 5: it has 4 points"),
        (labelme(names=["eye", "eye", "nose", "mouth", "chin"]), "two mouth corners"),
        (labelme([(0.9, 0.9)]), "shape 1: this point is in no face"),
        (labelme([]).replace('"face"', '"car"'), "shape 1: it is called 'car'"),
        ("{\n\n,", "line 3"),
    ):
        path.write_text(content)
        with pytest.raises(Invalid, match=rf"a\.json.*{cause}"):
            read_labelme(path, 640, 480)


def test_each_layout_is_found(tmp_path, reader):
    def read(files):
        for name, content in files.items():
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        data = read_data_set(tmp_path / name.partition("/")[0], lambda: reader.site.models.detector)
        return data.labels, *([len(e.faces) for e in part] for part in (data.taught, data.held_out))

    yolo = {
        "a/Images/train/1.JPG": collins,
        "a/Images/train/2.jpg": hopper,
        "a/Images/Val/3.jpg": wall,
    }
    yolo |= {
        "a/labels/train/1.txt": f"{LINE}\n{LINE}".encode(),
        "a/labels/val/3.TXT": LINE.encode(),
    }
    assert read({"a/Images/test/4.jpg": collins} | yolo) == ("YOLO labels", [2, 0], [1])
    assert read_data_set(tmp_path / "a" / "Images", None).labels == "YOLO labels"
    marked = {
        f"b/{n}.{kind}": x
        for n in "12"
        for kind, x in (("jpg", wall), ("json", labelme().encode()))
    }
    assert read(marked | {"b/3.jpg": collins}) == ("LabelMe labels", [1], [1])
    plain = {"c/1.jpg": collins, "c/2.jpg": hopper, "c/3.jpg": wall, "c/4.jpg": b"damaged"}
    assert read(plain) == ("model-labelled", [1, 0], [1])
    with pytest.raises(Invalid, match="no face to hold out"):
        read({"d/1.jpg": collins})


@pytest.mark.parametrize(
    "names",
    [
        "images/train/1.jpg labels/train/1.txt images/val/1.jpg labels/valid/1.txt",
        "train/images/1.jpg train/labels/1.txt valid/images/1.jpg valid/labels/1.txt",
        "images/train/1.jpg labels/1.txt images/val/2.jpg labels/2.txt",
        "1.jpg labels/1.txt 2.jpg labels/2.txt",
        "1.jpg 1.jpg.txt 2.jpg 2.JPG.TXT",
        "1.jpg 1.txt 2.jpg 2.json",
    ],
)
@pytest.mark.parametrize("linked", [False, True])
def test_no_label_file_is_overlooked(tmp_path, names, linked):
    contents = {".jpg": wall, ".txt": LINE.encode(), ".json": labelme().encode()}
    folder = tmp_path / "files"
    for name in names.split():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents[path.suffix.lower()])
    if linked:
        (links := tmp_path / "links").mkdir()
        for each in *folder.iterdir(), links:  # The last one is a loop.
            (links / each.name).symlink_to(each)
        folder = links
    data = read_data_set(folder, None)
    assert [len(each.faces) for each in data.taught + data.held_out] == [1, 1]


def test_boxes_alone_get_the_current_detector_s_landmarks(tmp_path, reader):
    detector, photo = reader.site.models.detector, Photo(collins)
    [face] = found_faces(detector, photo)
    box = face[:4] / np.tile([photo.width, photo.height], 2)
    for name in "12":
        (tmp_path / f"{name}.jpg").write_bytes(collins)
        (tmp_path / f"{name}.txt").write_text(" ".join(map(str, [0, *box])))
    [example] = read_data_set(tmp_path, lambda: detector).held_out
    np.testing.assert_allclose(example.faces, [face], atol=2)
    (tmp_path / "2.jpg").write_bytes(wall)
    with pytest.raises(Invalid, match="No face to hold out has landmarks"):
        read_data_set(tmp_path, lambda: detector)


@given(st.floats(0, 2 * np.pi))
def test_landmarks_are_put_in_order_however_the_face_is_turned(angle):
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    points = np.array(POINTS) @ turn
    right, swapped = (
        np.r_[FACE[:4], points[order].ravel()][None] for order in ([0, 1, 2, 3, 4], [1, 0, 2, 4, 3])
    )
    np.testing.assert_array_equal(in_order(swapped), right)


def test_a_pasted_face_s_landmarks_move_with_its_pixels():
    pixels = np.zeros((200, 200, 3), np.uint8)
    pixels[92:108, 92:108] = 255  # the nose
    mosaics = Mosaics([Example(to_jpeg(pixels), np.array([FACE]) * 200)], np.random.default_rng(0))
    canvas = np.zeros((256, 256, 3), np.uint8)
    errors = []
    for size in np.linspace(30, 60, 40):
        canvas[:] = 0
        for face in mosaics._paste(canvas, np.empty((0, 14)), size, reach=3):
            errors.append(np.argwhere(canvas[..., 1] > 128).mean(0)[::-1] + 0.5 - face[8:10])
    assert len(errors) > 30
    assert np.abs(errors).max() < 0.7
