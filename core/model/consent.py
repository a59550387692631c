"""A client's text goes to another computer only once the consultant has allowed that host."""

from contextlib import suppress

from core.base.options import Options
from core.model.host import ModelError, host_url, is_this_machine


def host_to_allow(options: Options) -> str | None:
    """The address of the host if it is another computer that has not been allowed yet."""
    with suppress(ModelError):  # a bad address is reported when it is used
        url = host_url(options.host)
        return None if is_this_machine(url) or any(_is(url, each) for each in options.allowed_hosts) else url
    return None


def require_consent(options: Options) -> None:
    """Raises `ModelError`, which names the setting that allows the host."""
    if host := host_to_allow(options):
        raise ModelError("model.host_not_allowed", host=host)


def _is(url: str, written: str) -> bool:
    with suppress(ModelError):
        return host_url(written) == url
    return False
