"""A teacher sets an assignment, and a student uses its link."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, choose, downloaded, expect_status


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.sample(1, look=list(LOOKS))
def test_from_the_form_to_a_students_verdict(open_page, look):
    teacher = open_page(**LOOKS[look])
    teacher.get_by_role("link", name="For teachers").click()
    carry = teacher.get_by_role("textbox", name="Carry")
    carry.fill("0")
    expect(teacher.locator("#gold-carry-problem")).to_contain_text("Expected the coins")
    button(teacher, "Create assignment").click()
    expect(teacher.get_by_role("alert")).to_contain_text("Carry: Expected the coins")
    assert_accessible(teacher)
    carry.fill("2")
    expect(teacher.locator("#gold-carry-problem")).to_be_empty()
    teacher.reload()
    expect(teacher.locator(".last-day")).to_have_text(["day 6", "day 9"])
    button(teacher, "Create assignment").dblclick()

    student = open_page(**LOOKS[look], at=teacher.get_by_label("Link for the class").input_value())
    button(student, "Next day").click()
    expect_status(student, "Day 1")
    kit = ZipFile(BytesIO(downloaded(student, student.get_by_role("link", name="Download the kit"))[1]))
    report = kit.read(min(name for name in kit.namelist() if name.endswith(".report.csv")))
    choose(student, "Your output", "Main.java", b"public class Main {}")
    button(student, "Check").click()
    expect(student.get_by_role("alert")).to_contain_text("we run no code")
    box = student.get_by_label("Or paste it")
    box.fill(report.decode().removesuffix("\n") + "\n")
    box.press("ArrowLeft")  # which is not for the map
    expect_status(student, "Day 1")
    box.press("Tab")
    student.keyboard.press("Enter")
    expect(student.locator("#result .headline")).to_be_in_viewport()
    student.reload()
    expect(student.locator("#result")).to_contain_text("is right")
    choose(student, "Your output", "Main.java", b"public class Main {}")
    button(student, "Check").click()
    expect(student.locator("#result")).to_be_hidden()


@pytest.mark.full
def test_the_form_works_without_scripts(open_page):
    page = open_page(at="/teach", java_script_enabled=False)
    page.get_by_role("radio", name="Life").check()
    expect(page.get_by_label("Carry")).to_be_hidden()
    button(page, "Update the preview").click()
    expect(page.locator(".life-steps")).to_be_visible()
    page.get_by_label("Grid").press("Enter")
    expect(page.get_by_role("link", name="Download the kit")).to_be_visible()
