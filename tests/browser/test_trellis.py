import re
from itertools import combinations

import nbformat
from playwright.sync_api import expect

from lecture_lib.jupyter.execute import METADATA

LESSON = "11_viterbi.ipynb"
NUMBER = re.compile(r"-?\d+\.\d")


def press(view, name, times=1):
    for _ in range(times):
        view.locator(f"button[name={name}]").click()


def scrub(view, step):
    view.locator("input[name=scrub]").fill(str(step))


def shown(view):
    return view.locator("svg text:visible").all_text_contents()


def test_a_learner_plays_the_lectures_sentence_and_then_their_own(lab):
    with lab.open(LESSON) as notebook:
        view = notebook.view('trellis_player(hmm, "come and get it")')
        caption = view.locator(".lecture-caption")
        expect(caption).to_contain_text("28 empty cells")
        assert "−3.56" not in shown(view)
        press(view, "step", 7)
        assert {"−5.18", "−4.89", "−7.59", "−3.56"} <= set(shown(view))

        press(view, "step", 3)
        expect(caption).to_contain_text("into CONJ is from V")
        expect(caption).to_contain_text("= −6.02")
        expect(view.locator(".lecture-table > div")).to_have_count(1 + 7)
        expect(view.locator(".lecture-marked > div")).to_have_text(["V", "−3.56", "−1.65", "−5.21"])

        press(view, "step", 18)
        for word, tag in [("it", "PRO"), ("get", "V"), ("and", "CONJ"), ("come", "V")]:
            press(view, "step")
            expect(caption).to_contain_text(f"“{word}” is {tag}.")
        press(view, "step")
        expect(caption).to_contain_text("Best path: V CONJ V PRO")
        press(view, "back")
        expect(caption).to_contain_text("“come” is V.")

        own = notebook.view("trellis_player(counted")
        caption = own.locator(".lecture-caption")
        own.locator("input[type=text]").fill("")
        expect(caption).to_have_text("Type a sentence in the box.")
        own.locator("input[type=text]").press_sequentially("we like the green blorps")
        expect(caption).to_contain_text("35 empty cells")
        expect(own.locator("svg text", has_text="blorps*")).to_be_visible()
        own.locator("select").select_option("10")
        for _ in range(2):  # the second time from the end
            press(own, "play")
            expect(own.locator(".lecture-marked")).to_be_visible()
            expect(caption).to_contain_text("Best path: PRO V DET MOD N")
            expect(own.locator("button[name=play]")).to_have_text("Play")


def test_steps_need_no_kernel(lab):
    with lab.open(LESSON) as notebook:
        view = notebook.view("trellis_player(hmm")
        notebook.page.evaluate(
            """() => { jupyterapp.shell.currentWidget.sessionContext.session.kernel
                       .requestExecute({ code: "import time; time.sleep(100)" }) }"""
        )
        press(view, "step", 10)
        expect(view.locator(".lecture-caption")).to_contain_text("= −6.02")


def test_what_is_typed_stays_text(lab):
    with lab.open(LESSON) as notebook:
        view = notebook.view("greedy_and_viterbi")
        view.locator("input[type=text]").fill("<b>& $5 and $6")
        expect(view.locator("svg text", has_text="&")).to_be_visible()
        expect(view.locator("b, mjx-container")).to_have_count(0)
        view.locator("input[type=text]").fill("the dog runs " * 300)
        expect(view.locator(".lecture-caption")).to_contain_text("too long")
        view.locator("input[type=text]").fill("the dog runs")
        expect(view.locator(".lecture-caption")).to_contain_text("DET N V")


def test_long_words_stay_apart_and_inside_the_picture(lab):
    with lab.open(LESSON) as notebook:
        view = notebook.view("trellis_player(counted")
        for word in ["W" * 40, "uncharacteristically", "достопримечательности"]:
            view.locator("input[type=text]").fill(f"{word} " * 7)
            names = view.locator("svg text", has_text=word[:3])
            expect(names).to_have_count(7)
            picture = view.locator(".lecture-stack").bounding_box()
            boxes = [name.bounding_box() for name in names.all()]
            for row in boxes[::2], boxes[1::2]:
                edges = [x for box in row for x in (box["x"], box["x"] + box["width"])]
                edges = [picture["x"] - 1, *edges, picture["x"] + picture["width"] + 1]
                assert edges == sorted(edges)


def test_a_learner_fills_in_a_cell(lab):
    with lab.open(LESSON) as notebook:
        view = notebook.view("fill_in_trellis(counted")
        caption = view.locator(".lecture-caption")
        pi, beta = map(float, NUMBER.findall(caption.inner_text().replace("−", "-")))
        for typed, verdict in [(pi, "Add the emission"), (pi + beta, "Right")]:
            view.get_by_label("score").fill(f"{typed:.1f}")
            view.get_by_role("button", name="Check").click()
            expect(caption).to_contain_text(verdict)


def test_seventeen_tags_and_fifteen_words_stay_readable(lab, corpora):
    source = """
from lecture_lib import HMM
from lecture_lib.data.loaders import treebank
from lecture_lib.views.trellis import trellis_player
trellis_player(HMM().fit(treebank("train")), "Hello")"""
    cells = [nbformat.v4.new_code_cell(source)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), lab.root / "big.ipynb")
    with lab.open("big.ipynb", width=1366, height=768) as notebook:
        view = notebook.view("trellis_player")
        sentence = (
            "The students who missed the lecture on Friday will probably read these notes at home"
        )
        view.locator("input[type=text]").fill(sentence)
        expect(view.locator(".lecture-caption")).to_contain_text("255 empty cells")
        scrub(view, 255)
        expect(view.locator(".lecture-table > div")).to_have_count(1 + 17)
        boxes = view.locator("svg text:visible").evaluate_all(
            "texts => texts.map((text) => text.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) == 255 + 15 + 17
        assert min(box["height"] for box in boxes) >= 12
        for a, b in combinations(boxes, 2):
            beside = a["right"] <= b["left"] or b["right"] <= a["left"]
            assert beside or a["bottom"] <= b["top"] + 1 or b["bottom"] <= a["top"] + 1
