import pytest

from core.model.host import ModelError, host_url, is_this_machine


@pytest.mark.parametrize(
    ("written", "url", "is_here"),
    [
        ("::1", "http://[::1]:11434", True),
        (" '[::1]' ", "http://[::1]:11434", True),
        ("::", "http://[::1]:11434", True),
        ("[0:0:0:0:0:0:0:0]:8", "http://[::1]:8", True),
        ("http://::1/", "http://[::1]", True),
        ("LOCALHOST", "http://localhost:11434", True),
        ("fd00::1:8080", "http://[fd00::1:8080]:11434", False),
    ],
)
def test_an_address_is_read_as_ollama_reads_it(written, url, is_here):
    assert (host_url(written), is_this_machine(url)) == (url, is_here)


@pytest.mark.parametrize("written", ["[::1", ":::1", "gpu-pc:70000", "ftp://gpu-pc"])
def test_an_address_that_makes_no_sense_is_not_guessed_at(written):
    with pytest.raises(ModelError, match="not a valid Ollama address"):
        host_url(written)
