"""The entry point for any WSGI server: webapp.wsgi:app"""

from webapp.web.app import create_app

app = create_app()
