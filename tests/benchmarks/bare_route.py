"""The baseline for a click: a Flask route that makes one durable write, on the same server with the same tuning."""

import sys

from flask import Flask
from sqlalchemy import text

from webapp.settings import database_url
from webapp.storage.database import open_database
from webapp.web.frame.serving import Server

app, engine = Flask(__name__), open_database(database_url())
_COUNT = text("UPDATE counters SET clicks = clicks + 1 WHERE id = :id")


@app.post("/<int:counter>")
def click(counter):
    with engine.begin() as connection:
        connection.execute(_COUNT, {"id": counter})
    return "ok"


if __name__ == "__main__":
    with engine.begin() as setup:
        setup.execute(text("CREATE TABLE counters (id INTEGER PRIMARY KEY, clicks INTEGER)"))
        setup.execute(text("INSERT INTO counters VALUES (:id, 0)"), [{"id": number} for number in range(1_000)])
    server = Server(app, "127.0.0.1", 0)
    print(f"http://127.0.0.1:{server.port}/", file=sys.stderr, flush=True)
    server.run()
