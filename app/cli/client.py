"""Talks to a running service, and turns its problems into errors."""

import os
import time
from typing import Any
from urllib.parse import quote

import httpx
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from models.errors import SlotsmithError

_PASSING = ("store_unreachable", "too_many_requests")  # A job outlasts these.
_WAITED_FOR, _MOST_ATTEMPTS = ("rate_limited", "too_many_requests"), 10


def progress_bar() -> Progress:
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    return Progress(*columns, console=Console(stderr=True), redirect_stdout=False)


def domain_path(name: str, route: str = "") -> str:
    if "/" in name or name in ("", ".", ".."):  # Even when it is quoted, it would lead to another route.
        raise SlotsmithError(
            "invalid_domain_name", f"{name!r} is no domain name. Use letters, digits, `_`, `.` and `-`."
        )
    return f"/domains/{quote(name, safe='')}/{route}".rstrip("/")


class Client:
    def __init__(self, url: str, key_variable: str = "SLOTSMITH_ADMIN_KEY") -> None:
        self._url = (url if "://" in url else f"http://{url}").rstrip("/")
        try:
            self._http = httpx.Client(timeout=httpx.Timeout(600, connect=5))
        except ValueError as error:
            detail = f"{error}. In ALL_PROXY, HTTP_PROXY and HTTPS_PROXY, use http://, https:// or socks5://."
            raise SlotsmithError("invalid_setting", detail) from None
        # From the environment alone, since other users of a machine can read a command line.
        self._variables = dict.fromkeys([key_variable, "SLOTSMITH_ADMIN_KEY", "SLOTSMITH_TAG_KEY"])
        if key := next(filter(None, map(os.environ.get, self._variables)), None):
            self._http.headers["Authorization"] = f"Bearer {key}"

    def call(self, method: str, path: str, **request: Any) -> Any:
        response = self.send(method, path, **request)
        return response.json() if response.content else None

    def pages(self, path: str, field: str, **filters: Any) -> list[Any]:
        """All of a list."""
        found: list[Any] = []
        while True:
            page = self.call("GET", path, params=filters | {"limit": 10_000, "offset": len(found)})
            found += page[field]
            if len(found) >= page["total"] or not page[field]:
                return found

    def send(self, method: str, path: str, **request: Any) -> httpx.Response:
        """Parameters that are None are left out. A busy service is asked again when it says."""
        request["params"] = {name: value for name, value in request.get("params", {}).items() if value is not None}
        response = self._send(method, path, **request)
        for _ in range(_MOST_ATTEMPTS - 1):
            if response.status_code != 429 or response.json().get("code") not in _WAITED_FOR:
                break
            time.sleep(float(response.headers["Retry-After"]))
            response = self._send(method, path, **request)
        if response.status_code == 401:
            refused = "Authorization" in self._http.headers
            cause = "refuses the key, which is wrong or revoked. Check" if refused else "wants a key. Set"
            raise SlotsmithError("unauthorized", f"{self._url} {cause} {' or '.join(self._variables)}.")
        if response.is_error:
            problem = response.json()
            raise SlotsmithError(problem.get("code", "error"), problem.get("detail", response.text))
        return response

    def _send(self, method: str, path: str, **request: Any) -> httpx.Response:
        try:
            response = self._http.request(method, self._url + path, **request)
        except (httpx.TransportError, httpx.InvalidURL) as error:
            detail = f"No service answers at {self._url} ({error}). Start one with `slotsmith serve`, or give --url."
            raise SlotsmithError("unreachable", detail) from None
        # Each of its answers has an id, and each refusal is JSON.
        is_json = "json" in response.headers.get("content-type", "")
        if not is_json and not (response.is_success and "x-request-id" in response.headers):
            detail = f"{self._url} answered {response.status_code}, and not as Slotsmith does. Check --url."
            raise SlotsmithError("unreachable", detail)
        return response

    def follow(self, job: dict[str, Any]) -> dict[str, Any]:
        """Shows a job's progress until it ends, and raises unless it succeeded."""
        with progress_bar() as bar:
            task = bar.add_task(job["stage"], total=1)
            while job["status"] in ("queued", "running"):
                time.sleep(0.1)
                try:
                    job = self.call("GET", f"/jobs/{job['job_id']}")
                except SlotsmithError as error:
                    if error.code not in _PASSING:
                        raise
                    job["stage"] = "waiting for the service"
                    time.sleep(1)
                bar.update(task, description=job["stage"], completed=job["progress"])
        if job["status"] != "succeeded":
            raise SlotsmithError("job_failed", f"Job {job['job_id']} ended as {job['status']}. {job['error'] or ''}")
        return job
