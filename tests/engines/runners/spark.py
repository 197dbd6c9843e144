import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import pyarrow.parquet
import pyspark
from pyspark.sql import SparkSession

from tests.engines.harness import SESSION_ZONE, Engine, arrow_table
from tests.engines.runners.servers import HOST, server_folder

SHORT_LIVED_JVM = dict.fromkeys(
    ["spark.driver.extraJavaOptions", "spark.executor.extraJavaOptions"],
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m",
)


class Spark(Engine):
    quote_mark = "`"

    def __init__(self, session, folder):
        super().__init__("spark", session)
        self.folder = folder

    def execute(self, sql):
        self.con.sql(sql)

    def store(self, name, types, rows):
        # Rows held in the plan itself would be evaluated by the optimizer, as no real table is.
        location = Path(mkdtemp(dir=self.folder))
        pyarrow.parquet.write_table(arrow_table(types, rows), location / "rows.parquet")
        self.execute(f"create table {name} using parquet location '{location}'")


def start_spark():
    return start_session("local[2]", SHORT_LIVED_JVM)


def start_spark_cluster():
    # Spark would merge a test's small partitions into one or two tasks.
    settings = {
        "spark.sql.shuffle.partitions": "8",
        "spark.sql.adaptive.coalescePartitions.enabled": "false",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.cores.max": "2",
        "spark.locality.wait": "0",
    }
    return start_session("local-cluster[2,1,1024]", settings | SHORT_LIVED_JVM)


@contextmanager
def start_session(master, settings):
    home = {"SPARK_HOME": str(Path(pyspark.__file__).parent), "SPARK_SCALA_VERSION": "2.13", "SPARK_LOCAL_IP": HOST}
    with server_folder() as folder, patch.dict(os.environ, home):
        settings = settings | {
            "spark.driver.host": HOST,
            "spark.driver.memory": "2g",
            "spark.log.level": "OFF",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.session.timeZone": SESSION_ZONE,
            "spark.sql.warehouse.dir": str(folder),
        }
        session = SparkSession.builder.master(master).config(map=settings).getOrCreate()
        try:
            yield Spark(session, folder)
        finally:
            session.stop()
            # Stopping the session leaves its JVM running.
            gateway = pyspark.SparkContext._gateway
            gateway.shutdown()
            gateway.proc.stdin.close()
            gateway.proc.wait()
            pyspark.SparkContext._gateway = pyspark.SparkContext._jvm = None
