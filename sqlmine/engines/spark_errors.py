"""Turns Spark's errors into one-line errors of our own."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from sqlmine.errors import InputError, RunError, SqlmineError

_LIBRARIES = {"pyspark", "py4j", "grpc"}
_CONDITION = re.compile(r"\[([A-Z][A-Z_.0-9]+)\] (.*?) SQLSTATE: (\w\w)", re.S)
_BAD_INPUT_STATES = {"0A", "21", "22", "42"}
"""SQLSTATE classes: not supported, too many rows, a bad value, a bad statement."""
_BAD_INPUT_TYPES = {"AnalysisException", "IllegalArgumentException", "PySparkTypeError"}
_LONGEST = 400


@contextmanager
def translated() -> Iterator[None]:
    from pyspark.logger import PySparkLogger

    def silent(_: logging.LogRecord) -> bool:
        return False

    # PySpark prints a failed query's whole stack trace, as JSON, before it raises.
    log = PySparkLogger.getLogger("SQLQueryContextLogger")
    log.addFilter(silent)
    try:
        yield
    except Exception as error:
        homes = {kind.__module__.partition(".")[0] for kind in type(error).__mro__}
        if homes & _LIBRARIES or isinstance(error, ConnectionError):
            raise _ours(error) from error
        raise
    finally:
        log.removeFilter(silent)


def _ours(error: Exception) -> SqlmineError:
    try:
        text = str(error)
    except Exception:  # the message is in the JVM
        text = "Connection refused"
    if "OutOfMemoryError" in text or "spark.driver.maxResultSize" in text:
        return RunError(
            "Spark ran out of memory. Raise spark.driver.memory or spark.executor.memory, "
            "or write a large result to Parquet or a table."
        )
    if "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND" in text:
        return RunError(
            "Spark lost an executor that held intermediate results. "
            "Connect with scratch set to a schema, which keeps them in tables."
        )
    lost = "UNAVAILABLE|RETRIES_EXCEEDED|NO_ACTIVE_SESSION|SESSION_CLOSED|stopped SparkContext"
    if re.search(lost, text) or type(error).__name__ == "Py4JNetworkError" or _is_gone(error):
        return RunError("Spark cannot be reached, or its session has stopped. Connect again.")
    if condition := _CONDITION.search(text):
        name, message, state = condition.groups()
        is_input = state in _BAD_INPUT_STATES or name.startswith(("FAILED_READ", "CANNOT_READ"))
        # Its advice to switch ANSI mode off cannot be taken.
        message = re.sub(r' If necessary set "?spark\.sql\.ansi.*', "", message, flags=re.S)
    else:
        is_input = any(kind.__name__ in _BAD_INPUT_TYPES for kind in type(error).__mro__)
        message = re.sub(r"^An error occurred while calling .*\n: ", "", text).partition("\n")[0]
        message = re.sub(r"^\(?([a-z]\w*\.)+\w+[:)] ", "", message)
    message = " ".join(message.split())
    message = message[:_LONGEST] + "..." * (len(message) > _LONGEST)
    return (InputError if is_input else RunError)(f"Spark: {message}")


def _is_gone(error: Exception) -> bool:
    return isinstance(error, ConnectionError) or isinstance(error.__cause__, ConnectionError)
