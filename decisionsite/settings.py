"""Django's settings. All that differs between sites comes from the environment: see docs/deployment.md."""

import re
from os import environ
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone_name

from decisionsite.storage import ASSETS, data_folder, private_file, stored_secret_key

DEBUG = False
SECRET_KEY = environ.get("DECISIONSITE_SECRET_KEY") or stored_secret_key()
ROOT_URLCONF = "decisionsite.urls"
WSGI_APPLICATION = "decisionsite.wsgi.application"
LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = environ.get("DECISIONSITE_TIME_ZONE") or get_localzone_name()

INSTALLED_APPS = [
    "decisionsite.accounts",
    "decisionsite.runs",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "decisionsite.accounts.access.SignInMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "decisionsite.accounts.access.workspace_context",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
# Messages name runs and people, so they stay on the server rather than in a cookie.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

# Pasted text can triple in size when a browser encodes it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 320 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000

# Storage

if environ.get("DATABASE_URL"):
    if not environ["DATABASE_URL"].startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset it to use SQLite.")
    database: dict[str, Any] = dict(dj_database_url.parse(environ["DATABASE_URL"]))
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {})}
else:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": private_file(data_folder() / "site.sqlite3"),
        # Without WAL, immediate transactions and a timeout, writers that meet fail instead of waiting.
        # The other two pragmas keep deleted rows from lingering in the files.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA journal_size_limit=0",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
DATABASES = {"default": {**database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Every process on every machine shares this cache, and sign-in limits hold while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Jobs

REDIS_URL = environ.get("REDIS_URL", "")
JOB_MINUTES = float(environ.get("DECISIONSITE_JOB_MINUTES") or 120)
JOB_MEMORY_GB = float(environ.get("DECISIONSITE_JOB_MEMORY_GB") or 4)

# Security

PUBLIC_HOST = environ.get("DECISIONSITE_HOST", "").lower()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
SESSION_COOKIE_NAME = "decisionsite_session"
CSRF_COOKIE_NAME = "decisionsite_csrf"
if PUBLIC_HOST:
    if not re.fullmatch(r"[a-z0-9.-]+(:\d+)?", PUBLIC_HOST):
        raise ImproperlyConfigured("DECISIONSITE_HOST must be a host name alone, such as decide.example.edu.")
    ALLOWED_HOSTS.append(PUBLIC_HOST.partition(":")[0])
    CSRF_TRUSTED_ORIGINS = [f"https://{PUBLIC_HOST}"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "font-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Sign-in

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "runs:start"
ACCOUNT_ADAPTER = "decisionsite.accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "decisionsite.accounts.forms.SignInForm",
    "change_password": "decisionsite.accounts.forms.ChangePasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*", "password2*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
# A whole campus may share one address, so the tight limit is the one for each account.
ACCOUNT_RATE_LIMITS = {"login": "300/m/ip", "login_failed": "30/m/ip,5/5m/key"}
ALLAUTH_TRUSTED_PROXY_COUNT = int(environ.get("DECISIONSITE_PROXIES") or (1 if PUBLIC_HOST else 0))

SOCIALACCOUNT_ADAPTER = "decisionsite.accounts.adapters.UniversityAdapter"
if issuer := environ.get("DECISIONSITE_OIDC_ISSUER"):
    if not environ.get("DECISIONSITE_OIDC_CLIENT_ID"):
        raise ImproperlyConfigured("DECISIONSITE_OIDC_ISSUER also needs DECISIONSITE_OIDC_CLIENT_ID.")
    university = {
        "provider_id": "university",
        "name": environ.get("DECISIONSITE_OIDC_NAME") or "your university",
        "client_id": environ["DECISIONSITE_OIDC_CLIENT_ID"],
        "secret": environ.get("DECISIONSITE_OIDC_CLIENT_SECRET", ""),
        "settings": {
            "server_url": issuer.rstrip("/"),
            "oauth_pkce_enabled": True,
            "scope": ["openid", "email"],
        },
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [university]}}
    # Browsers hold each redirect after a form to this rule, and a provider may pass through several hosts.
    provider_origin = "{0.scheme}://{0.netloc}".format(urlsplit(issuer))
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"] += [provider_origin, "https:"]

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "private": {
            "class": "decisionsite.logs.PrivateFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "decisionsite": {"level": "INFO"},
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
