"""One application for many sites, since building its routes takes longer than most tests."""

import app.cli.serve
from app.main import create_app

APP = create_app(None)


def app_for(site):
    if site and site.settings.cors_origins:
        return create_app(site)
    APP.state.site = site  # It is read once, when the application starts.
    return APP


app.cli.serve.create_app = app_for  # Forked servers inherit it. Those started afresh do not.
