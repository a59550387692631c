"""The route for slow work."""

import asyncio
from functools import partial

from core.base.notices import JupanError


def test_a_busy_job_refuses_a_start_and_keeps_only_the_last_work_that_waits(desktop):
    done, changes = [], []

    async def work(name):
        await asyncio.sleep(0)
        done.append(name)

    async def scenario(session, _):
        job = session.new_job()
        job.busy_changed.connect(changes.append)
        job.start_next(partial(work, "first"))
        job.start_next(partial(work, "replaced"))
        job.start_next(partial(work, "last"))
        job.start(partial(work, "refused"))
        await job.wait()
        assert (done, changes) == (["first", "last"], [True, False])

    desktop.drive_model(scenario)


def test_cancelling_drops_what_waits_and_shows_no_error(desktop):
    told = []

    async def scenario(session, requests):
        job = session.new_job()
        job.cancelled.connect(lambda: told.append("cancelled"))
        job.start(asyncio.Event().wait)
        job.start_next(asyncio.Event().wait)
        job.cancel()
        async with asyncio.timeout(10):
            await job.wait()
        assert (told, requests) == (["cancelled"], [])

    desktop.drive_model(scenario)


def test_a_failure_is_shown_and_only_a_bug_is_logged(desktop, caplog):
    async def fail(error):
        raise error

    async def scenario(session, requests):
        job, expected = session.new_job(), JupanError("review.not_printed")
        job.start(partial(fail, expected))
        await job.wait()
        assert (requests.pop().text, caplog.text) == (expected.message, "")
        job.start(partial(fail, KeyError("770315-1234567")))
        await job.wait()
        assert (requests[0].is_problem, "770315-*******" in requests[0].text.en) == (True, True)
        assert ("KeyError: '770315-*******'" in caplog.text, "1234567" in caplog.text) == (True, False)

    desktop.drive_model(scenario)
