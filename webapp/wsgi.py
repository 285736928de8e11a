"""The entry point for any WSGI server: webapp.wsgi:app"""

from webapp.storage.writing import keep_a_reserve
from webapp.web.app import create_app

app = create_app()
keep_a_reserve(app.extensions["runs"].engine)
