"""The steps of the student's guide and the teacher's guide, as a `Reader` follows them."""

from playwright.sync_api import expect

from tests.browser.steps import button, expect_status, unfold

WINDOW = {"width": 1200, "height": 720}


def click_link(page, name):
    page.get_by_role("link", name=name).first.click()


def follow_student_guide(reader):
    page = reader.page
    reader.type_step(1)
    reader.type_step(2)

    click_link(page, "Check my output")
    page.get_by_label("Config file").set_input_files(reader.folder / "seven_dwarves.txt")
    page.get_by_label("Your output").set_input_files(reader.folder / "out.csv")
    reader.look("student-form", down_to=page.locator("form.stack").first)
    button(page, "Check").click()
    expect_status(page, "day 2")
    reader.look("student-result", down_to=page.locator("#work"))

    click_link(page, "Watch my run")
    expect_status(page, "Day 2")
    reader.look("student-map")
    click_link(page, "See the right day")
    expect_status(page, "Day 2: 6 of 10 coins")
    click_link(page, "Back to the result")

    reader.type_step(5)
    reader.type_step(6)
    page.get_by_label("Your output").set_input_files(reader.folder / "out.csv")
    button(page, "Check").click()
    expect_status(page, "expected output")
    reader.look()


def follow_teacher_guide(reader):
    page = reader.page
    reader.type_step(1)

    click_link(page, "Check my output")
    unfold(page, "No file?")
    page.get_by_label("Or use the example").select_option("example")
    page.get_by_label("Your output").set_input_files(reader.folder / "submissions.zip")
    reader.look()
    button(page, "Check").click()
    expect_status(page, "students pass")
    reader.look("teacher-table", down_to=page.locator("main"))
    click_link(page, "Cy Example")
    expect(page.get_by_role("link", name="Watch my run")).to_be_visible()
    reader.look()
    page.go_back()
    class_table = page.url

    reader.type_step(3)
    page.goto((reader.folder / "marks/index.html").as_uri())
    reader.look("teacher-marks", down_to=page.locator("section").last)
    click_link(page, "Example, Di")
    page.wait_for_url("**/review/*")
    reader.look("teacher-review")
    click_link(page, "Their feedback")
    page.wait_for_url("**/feedback/*")
    reader.look("teacher-feedback", down_to=page.locator("section").nth(2))

    reader.type_step(5)
    page.reload()
    reader.look()
    reader.type_step(6)
    reader.type_step(7)

    reader.type_step(8)
    page.goto(class_table)
    page.get_by_label("Late work").set_input_files(reader.folder / "late.zip")
    button(page, "Check the late work").click()
    expect(button(page, "Update the table")).to_be_visible()
    reader.look("teacher-late", down_to=page.locator("main"))
    button(page, "Update the table").click()
    expect_status(page, "of 5 students")
    reader.look()


GUIDES = {"student-guide.md": follow_student_guide, "teacher-guide.md": follow_teacher_guide}
