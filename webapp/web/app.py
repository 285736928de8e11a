"""Creates the Flask app."""

import mimetypes
import weakref
from datetime import timedelta
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

from flask import Flask

from webapp import templating
from webapp.formats.archives import MAX_FILES
from webapp.formats.decoding import MAX_FILE_BYTES
from webapp.jobs.runner import JobRunner
from webapp.jobs.store import JobStore
from webapp.resources import STATIC, TEMPLATES
from webapp.settings import Settings
from webapp.storage.database import open_database
from webapp.storage.store import RunStore
from webapp.web import classroom, games, gold, hatchery, life, teach
from webapp.web.frame import (
    admission,
    checks,
    devices,
    errors,
    following,
    jobs,
    proxy,
    run_pages,
    security,
    sharing,
    uploads,
)
from webapp.web.frame.cookie import CachedSessions
from webapp.web.frame.visitor import use_share_key_in_urls

SIMULATIONS = (gold.SIMULATION, hatchery.SIMULATION, life.SIMULATION, *games.SIMULATIONS)
_KINDS_OF_RUN = (*SIMULATIONS, teach.ASSIGNMENTS, classroom.CLASSES)

# Some Windows registries call these text/plain, and browsers then refuse them.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def create_app(settings: Settings | None = None, shared_folder: Path | None = None, *, listening_on: str = "") -> Flask:
    """Create the app, with the settings from the environment unless others are given.

    `goldfetchers serve` passes the temporary folder that its workers share, and the host that it is listening on.
    """
    settings = settings or Settings.from_environment()
    app = Flask("webapp", template_folder=TEMPLATES, static_folder=STATIC)
    app.config.update(
        SECRET_KEY=settings.secret_key,
        # Cookies are shared by all ports of localhost, so Flask's default name would clash with other apps.
        SESSION_COOKIE_NAME="goldfetchers",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        SESSION_REFRESH_EACH_REQUEST=False,  # whole pages renew it; clicks needn't
        WTF_CSRF_TIME_LIMIT=None,  # a page left open over lunch must still work
        WTF_CSRF_SSL_STRICT=False,  # the token is enough, and some browsers and proxies send no Referer
        # Room for a file and for pasted text, so that a file that is too large gets the decoder's clearer message.
        MAX_CONTENT_LENGTH=3 * MAX_FILE_BYTES,
        MAX_FORM_MEMORY_SIZE=3 * MAX_FILE_BYTES,
        MAX_FORM_PARTS=2 * MAX_FILES,
        LISTENING_ON=listening_on,
        FOLLOWERS_MAY_WAIT=shared_folder is not None,  # another server has too few threads for that
    )
    app.ensure_sync = lambda func: func  # type: ignore[method-assign]  # nothing here is async, so don't inspect it
    app.session_interface = CachedSessions()
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.jinja_options = templating.OPTIONS
    app.jinja_env.filters.update(templating.FILTERS)
    app.jinja_env.globals.update(
        simulations=SIMULATIONS, games=games.SIMULATIONS, uploaded_file_name=uploads.uploaded_file_name
    )
    engine = open_database(settings.database_url)
    app.extensions["runs"] = RunStore(engine)
    app.extensions["shared_folder"] = folder = shared_folder or _private_temp_folder(app)
    tasks = {each.key: each.tasks for each in _KINDS_OF_RUN}
    app.extensions["jobs"] = JobRunner(JobStore(engine), tasks, folder)
    app.extensions["simulations"] = {simulation.key: simulation for simulation in _KINDS_OF_RUN}
    if proxy.is_loopback(listening_on) and not settings.public_url:
        app.before_request(proxy.refuse_other_hosts)
    app.before_request(uploads.allow_large_uploads)
    admission.install(app)
    security.install(app)
    app.url_defaults(use_share_key_in_urls)
    if settings.public_url:
        proxy.install(app, settings.public_url)
    errors.install(app)
    for part in (run_pages, sharing, following, devices, jobs, checks, games, *_KINDS_OF_RUN):
        app.register_blueprint(part.blueprint)
    return app


def _private_temp_folder(app: Flask) -> Path:
    """Create a temporary folder for this process alone, which is removed when the app is no longer used."""
    folder = mkdtemp(prefix="goldfetchers-")
    weakref.finalize(app, rmtree, folder, ignore_errors=True)
    return Path(folder)
