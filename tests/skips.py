"""A pytest plugin: where CI is set, a skip is a failure, so that a missing tool cannot hide."""

import os

import pytest


def fail_if_skipped(report):
    # pytest reports an expected failure as a skip too, but that test has run.
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        file, line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"{file}:{line}: {reason}\nNothing may be skipped when CI is set."
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
