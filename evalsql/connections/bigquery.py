"""BigQuery, through Google's client or the DB-API connection around it."""

from typing import Any

from evalsql.connections.base import Connection, fetched
from evalsql.connections.url import URL
from evalsql.interrupt import cancel_on_interrupt
from evalsql.rows import Rows


class Connector(Connection):
    dialect = "bigquery"
    runs_queries_at_once = True

    def columns(self, table_sql: str, where: str | None = None) -> tuple[str, ...]:
        # A table may refuse any query that has no filter on its partitions.
        return super().columns(f"{table_sql} where ({where}\n)" if where else table_sql)

    def select(self, sql: str) -> Rows:
        if hasattr(self.con, "cursor"):
            # The DB-API cursor halves each %% and cannot cancel.
            cursor = self.con.cursor()
            cursor.execute(sql.replace("%", "%%"))
            return fetched((column[0] for column in cursor.description), cursor.fetchall())
        job = self.con.query(sql)
        with cancel_on_interrupt(job.cancel):
            rows = job.result()
        return fetched((field.name for field in rows.schema), rows)


def open_url(url: URL) -> Any:
    from google.cloud import bigquery

    # What a query's job takes, such as maximum_bytes_billed, goes to the job, and the rest to the client.
    of_job = {name: value for name, value in url.typed_options.items() if hasattr(bigquery.QueryJobConfig, name)}
    of_client = {name: value for name, value in url.options.items() if name not in of_job}
    client = bigquery.Client(project=url.host, **of_client)
    dataset = {"default_dataset": f"{client.project}.{url.path}"} if url.path else {}
    client.default_query_job_config = bigquery.QueryJobConfig(**dataset | of_job)
    return client
