"""Recognizes Spark's objects and addresses, and starts a session. Imports PySpark only for that."""

import os
import re
import shutil
import signal
import tempfile
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlmine.engines.spark_errors import translated
from sqlmine.engines.temporary import temporary_prefix
from sqlmine.errors import InputError, RunError

LOOPBACK = "127.0.0.1"
LOCAL_MEMORY = "4g"
"""A local master does all its work in the driver, for which Spark's own 1g is too little."""

_ADDRESS = re.compile(r"local|local(-cluster)?\[.*\]|yarn|(spark|sc|k8s)://.*")


def is_session(value: object) -> bool:
    return _is_a(value, "SparkSession")


def is_frame(value: object) -> bool:
    return _is_a(value, "DataFrame")


def is_address(value: object) -> bool:
    """Whether this is a master or a Spark Connect URL. A folder named `local` stays a folder."""
    if not isinstance(value, str) or not _ADDRESS.fullmatch(value):
        return False
    return "://" in value or not Path(value).exists()


def is_uri(value: object) -> bool:
    """Whether this is a path for the cluster to resolve, such as `s3a://bucket/sales`."""
    return isinstance(value, str) and bool(re.match(r"[A-Za-z][A-Za-z0-9+.-]+:/", value))


@contextmanager
def started(address: str) -> Iterator[Any]:
    """A session of our own, which is stopped at the end."""
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas", FutureWarning)
    warnings.filterwarnings("ignore", r"\[RETRIES_EXCEEDED\]")  # an error follows
    try:
        import pyspark.sql.connect.session  # noqa: F401 (this also finds gRPC and pandas missing)
    except ImportError:
        raise InputError("Running on Spark needs: pip install 'sqlmine[spark]'.") from None
    with ExitStack() as stack:
        with translated():
            session = (_remote if address.startswith("sc://") else _classic)(address, stack)
        yield session


def _is_a(value: object, name: str) -> bool:
    kinds = type(value).__mro__
    return any(k.__name__ == name and k.__module__.startswith("pyspark.sql.") for k in kinds)


def _stop(session: Any) -> None:
    with suppress(Exception):  # it may be gone already
        session.stop()


def _remote(address: str, stack: ExitStack) -> Any:
    from pyspark.sql.connect.client.retries import DefaultPolicy
    from pyspark.sql.connect.session import SparkSession

    session = SparkSession(address)
    stack.callback(_stop, session)
    patient = session.client.get_retry_policies()
    session.client.set_retry_policies([DefaultPolicy(max_retries=3)])  # or ten minutes pass
    try:
        with translated():
            session.version  # noqa: B018 (the first request)
    except RunError as error:
        server = address.partition(";")[0]  # a token may follow
        raise RunError(f"Cannot open a session at {server}. {error}") from error
    session.client.set_retry_policies(patient)
    return session


def _classic(master: str, stack: ExitStack) -> Any:
    from pyspark import SparkConf, SparkContext
    from pyspark.sql import SparkSession

    if SparkContext._active_spark_context:
        raise InputError("Spark already runs in this process. Pass its session to sqlmine.connect.")
    if not SparkContext._gateway:
        _launch_java(master)
    conf = SparkConf().setMaster(master)  # holds spark-defaults.conf, now that Java runs
    conf.setIfMissing("spark.ui.showConsoleProgress", "false")
    if conf.get("spark.app.name", "pyspark-shell") == "pyspark-shell":
        conf.setAppName("sqlmine")
    if master.startswith("local"):
        conf.set("spark.driver.host", LOOPBACK).set("spark.driver.bindAddress", LOOPBACK)
        conf.setIfMissing("spark.ui.enabled", "false")
    if conf.get("spark.sql.catalogImplementation", "in-memory") == "in-memory":
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=temporary_prefix()))
        conf.setIfMissing("spark.sql.warehouse.dir", folder)
    handler = signal.getsignal(signal.SIGINT)
    try:
        session = SparkSession.builder.config(conf=conf).getOrCreate()
    finally:  # PySpark puts in a handler of its own, which would outlive the session
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, handler)
    stack.callback(_stop, session)
    return session


def _launch_java(master: str) -> None:
    """Java's output stays out of ours. It ends when this process does."""
    from pyspark import SparkConf, SparkContext
    from pyspark.errors import PySparkRuntimeError
    from pyspark.java_gateway import launch_gateway

    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=Path(home, "bin") if home else None):
        raise InputError("Spark needs Java 17 or later. Install it, or point JAVA_HOME at it.")
    local = {"SPARK_LOCAL_IP": LOOPBACK, "SPARK_DRIVER_MEMORY": LOCAL_MEMORY}
    added = local.keys() - os.environ.keys() if master.startswith("local") else set()
    os.environ.update({name: local[name] for name in added})
    with tempfile.TemporaryFile("a+", errors="replace") as log:
        try:
            conf = SparkConf(loadDefaults=False).setMaster(master)
            gateway = launch_gateway(conf, {"stdout": log, "stderr": log})
        except PySparkRuntimeError as error:
            log.seek(0)
            lines = [line.strip() for line in log if line.strip() and not line[0].isspace()]
            if any("UnsupportedClassVersion" in line for line in lines):
                raise InputError("Spark needs Java 17 or later, and this one is older.") from error
            cause = (lines or ["Java gave no reason."])[-1].rpartition("Exception: ")[2]
            raise InputError(f"Spark did not start: {cause}") from error
        finally:
            for name in added:
                del os.environ[name]
    SparkContext._ensure_initialized(gateway=gateway)
