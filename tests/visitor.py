"""A browser without JavaScript: it keeps its cookie and posts forms with their CSRF token."""

import re
import time

from bs4 import BeautifulSoup


def page_of(response):
    """The reply's HTML, parsed only once. Don't change it."""
    if not hasattr(response, "page"):
        response.page = BeautifulSoup(response.text, "lxml")
    return response.page


def text_of(response, selector):
    """The words of the first element that matches."""
    element = page_of(response).select_one(selector)
    assert element is not None, f"no {selector} in the reply ({response.status})"
    return " ".join(element.get_text().split())


def fields_of(response, selector):
    """What a browser would send for a form, before any button. The CSRF token changes each second: it is left out."""
    fields = {}
    for field in page_of(response).select_one(selector).select("input[name], select[name], textarea[name]"):
        if field["name"] == "csrf_token":
            continue
        if field.name == "select":
            fields[field["name"]] = (field.select_one("option[selected]") or field.select_one("option"))["value"]
        elif field.name == "textarea":
            fields[field["name"]] = field.get_text().removeprefix("\n")
        elif field.get("type") != "file" and (
            field.get("type") not in ("radio", "checkbox") or field.has_attr("checked")
        ):
            fields[field["name"]] = field.get("value", "")
    return fields


def finished(visitor, url):
    """The page of some long work, once that has ended."""
    deadline = time.monotonic() + 60
    while "data-working" in (reply := visitor.get(url)).text and time.monotonic() < deadline:
        time.sleep(0.1)
    return reply


class Visitor:
    def __init__(self, app, cookie=None):
        self.client = app.test_client()
        if cookie:
            self.client.set_cookie("goldfetchers", cookie)
        self.token = re.search(r'name="csrf_token" value="(.*?)"', self.client.get("/").text)[1]

    def get(self, url, **options):
        return self.client.get(url, **options)

    def post(self, url, fields=None, *, follow=True, htmx=False):
        data = {"csrf_token": self.token, **(fields or {})}
        return self.client.post(url, data=data, follow_redirects=follow, headers={"HX-Request": "true"} if htmx else {})

    def start(self, url, fields=None):
        """Post a form that starts a run, and give the run's address."""
        response = self.post(url, fields, follow=False)
        assert response.status_code == 303, text_of(response, "[role=alert]")
        return response.location
