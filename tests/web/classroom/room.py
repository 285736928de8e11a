"""A teacher and their class, as browsers without JavaScript."""

import re

from tests.visitor import Visitor, fields_of, page_of, text_of

HTMX = {"HX-Request": "true"}


class Phone(Visitor):
    def __init__(self, app, code):
        super().__init__(app)
        self.url = self.start("/join", {"code": code})

    def page(self):
        return self.get(self.url)

    def listen(self, page):
        """Make the request with which this page waits for news."""
        return self.get(self.url, query_string=fields_of(page, "#listener"), headers=HTMX)

    def vote(self, words, page=None):
        page = page or self.page()
        (button,) = [each for each in page_of(page).select("#answers button") if each.text == words]
        return self.post(f"{self.url}/vote", fields_of(page, ".vote") | {"answer": button["value"]}, htmx=True)

    def play_challenge(self, *moves):
        run = self.start(f"{self.url}/challenge")
        for move in moves:
            self.post(f"{run}/move", fields_of(self.get(run), "#moves") | {"move": move}, htmx=True)
        return run


class Room:
    def __init__(self, app, teacher, run=None):
        self.app, self.teacher = app, teacher
        self.run = run or teacher.start("/gold/samples/seven-dwarves")
        page = teacher.post(f"{self.run}/class")
        self.code, self.url = text_of(page, "#class-code"), re.search(r"(/runs/\w+)/class/joined", page.text)[1]

    def phone(self):
        return Phone(self.app, self.code)

    def move(self, move, **fields):
        sent = fields_of(self.teacher.get(self.run), "#moves") | {"move": move, **fields}
        return self.teacher.post(f"{self.run}/move", sent)

    def ask(self, shown):
        return self.teacher.post(f"{self.url}/class/ask/{self.run.rpartition('/')[2]}", {"shown": shown})

    def projector(self):
        return self.teacher.get(f"{self.url}/class/question")

    def reveal(self, page=None):
        return self.teacher.post(f"{self.url}/class/reveal", fields_of(page or self.projector(), "#reveal"), htmx=True)

    def csv(self):
        return self.teacher.get(f"{self.url}/report").text.splitlines()
