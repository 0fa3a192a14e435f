"""Django's settings. Everything adjustable comes from the environment: see docs/running.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from tabletop import environment

PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
YEAR = 365 * 24 * 60 * 60

RIPOSTE_DATA = environment.data_folder()
RIPOSTE_URL = environment.origin("RIPOSTE_URL")
RIPOSTE_LAN_URL = environment.origin("RIPOSTE_LAN_URL")
# Set by `riposte serve --share`.
RIPOSTE_SHARED_URL = environment.origin("RIPOSTE_SHARED_URL")
RIPOSTE_RATE_LIMITS = environment.scale("RIPOSTE_RATE_LIMITS")
RIPOSTE_DAILY_COPIES = environment.count("RIPOSTE_DAILY_COPIES", default=7)

DEBUG = environment.flag("RIPOSTE_DEBUG")
SECRET_KEY = os.environ.get("RIPOSTE_SECRET_KEY") or environment.secret_key(RIPOSTE_DATA)

# Application

INSTALLED_APPS = [
    "daphne",
    "servestatic",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "tabletop.accounts",
    "tabletop.backups",
    "encounters",
    "encounters.imports",
    "encounters.exports",
    "encounters.simulations",
    "encounters.portraits",
    "encounters.maps",
]
MIDDLEWARE = [
    "tabletop.middleware.StaticFilesMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "encounters.web.deletions.DeletedMeanwhileMiddleware",
    "tabletop.middleware.private_by_default",
]
ROOT_URLCONF = "tabletop.urls"
ASGI_APPLICATION = "tabletop.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "tabletop.jinja.environment",
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tabletop.themes.context",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = YEAR
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASE_OPTIONS: dict[str, dict[str, Any]] = {
    # A deferred transaction that starts to write fails at once if another is writing; an immediate one waits.
    "django.db.backends.sqlite3": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # With anything less than FULL, a power cut could lose a command that was acknowledged.
        # On macOS, only fullfsync gets past the drive's own cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
    # Under ASGI each request has a thread of its own, and so would have a connection of its own.
    "django.db.backends.postgresql": {
        # Left to retry for long, the pool backs off until it would miss the end of an outage by minutes.
        "pool": {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 1},
        "connect_timeout": 5,
    },
}
if database_url := os.environ.get("DATABASE_URL"):
    database = dj_database_url.parse(database_url, conn_health_checks=True)
else:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(RIPOSTE_DATA / environment.DATABASE_FILE)}
database["OPTIONS"] = DATABASE_OPTIONS.get(database["ENGINE"], {}) | (database.get("OPTIONS") or {})
if database["ENGINE"] == "django.db.backends.sqlite3":
    database["ENGINE"] = "tabletop.sqlite"
DATABASES = {"default": database}

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL := os.environ.get("REDIS_URL", ""):
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "encounters.realtime.relay.RelayedChannelLayer", "CONFIG": {"url": REDIS_URL}}
    }
    # Not cached, since a process would miss another's sign-outs.
    SESSION_ENGINE = "django.contrib.sessions.backends.db"
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "encounters.realtime.layer.LocalChannelLayer"}}
    SESSION_ENGINE = "django.contrib.sessions.backends.cached_db"

# Accounts

AUTHENTICATION_BACKENDS = ["tabletop.accounts.backend.Backend"]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "dashboard"
LOGOUT_REDIRECT_URL = "accounts:sign_in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Cookies ignore ports, so the usual name would clash with any other Django site on localhost.
SESSION_COOKIE_NAME = "riposte_session"
SESSION_COOKIE_AGE = YEAR

# Security

ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *environment.words("RIPOSTE_HOSTS")]
if RIPOSTE_URL:
    ALLOWED_HOSTS.append(urlsplit(RIPOSTE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [RIPOSTE_URL]
if RIPOSTE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(RIPOSTE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = YEAR
    # These ask for HSTS on every subdomain, and for good. That is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Over plain HTTP, browsers ignore this header and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# A sheet with every list full posts about twenty thousand fields.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 30_000

# Links carry secrets, which must not travel to other sites.
SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "spare_tracebacks": {"()": "tabletop.logs.SpareTracebacks"},
        "hide_tokens": {"()": "tabletop.logs.HideTokens"},
    },
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "filters": ["spare_tracebacks", "hide_tokens"],
            "formatter": "plain",
        },
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "WARNING" if DEBUG else "ERROR"},
        # The visitor is told what to do about it; a traceback would add nothing.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # These two would repeat, each second of an outage, what is logged where it has an effect.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
