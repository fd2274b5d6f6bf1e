"""Keeping a device signed in, through a wrong clock and through its own change of the code."""

import threading
import time
from datetime import UTC, datetime

from flask import Flask, Request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature

from ...store.household import Household

FAR_OFF = datetime(2200, 1, 1, tzinfo=UTC)
GRACE_SECONDS = 10 * 60


class ClocklessSessions(SecureCookieSessionInterface):
    """Flask's own go by the clock. Set back, it finds them signed in the future, or sends them expired."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if (signer := self.get_signing_serializer(app)) is None:
            return None
        try:
            return self.session_class(signer.loads(request.cookies.get(self.get_cookie_name(app), "")))
        except BadSignature:
            return self.session_class()

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime | None:
        return FAR_OFF if session.permanent else None


class CodeRenewals:
    """The device that makes a new code is let in for a while on its old cookie: the new one may be late.

    It is known by the secret behind its form tokens, which no other device has.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._maker, self._until = "", 0.0

    def renew(self, household: Household, replacing: str | None) -> bool:
        """Return whether there is a new code: not if the one named has been replaced already."""
        with self._lock:
            if replacing and replacing != household.settings.code:
                return False
            household.make_new_code()
            self._maker, self._until = session["csrf_token"], time.monotonic() + GRACE_SECONDS
            return True

    def by_this_device(self) -> bool:
        with self._lock:
            return session.get("csrf_token") == self._maker and time.monotonic() < self._until
