import signal
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote

import psycopg

from tests.engines.harness import SESSION_ZONE, Engine
from tests.engines.runners.servers import (
    HOST,
    PASSWORD,
    find_program,
    free_port,
    prepare,
    serve,
    server_folder,
    unprivileged,
)


class Postgres(Engine):
    type_names: ClassVar = {
        **{kind: kind for kind in ["boolean", "text", "date", "timestamp", "timestamptz"]},
        "integer": "bigint",
        "decimal": "numeric(18, 6)",
        "float32": "real",
        "double": "double precision",
    }

    def store(self, name, types, rows):
        self.execute(f"create table {name} ({self.definitions(types)})")
        with self.con.cursor().copy(f"copy {name} from stdin") as copy:
            for row in rows:
                copy.write_row(row)
        self.execute(f"analyze {name}")


@contextmanager
def start_postgres():
    programs = find_program("initdb", *Path("/usr/lib/postgresql").glob("*/bin")).parent
    port, owner = free_port(), unprivileged()
    url = f"postgresql://tester:{quote(PASSWORD, safe='')}@{HOST}:{port}/postgres"
    with server_folder(**owner) as folder:
        (folder / "password").write_text(PASSWORD)
        account = ["--username=tester", "--pwfile=password", "--auth=scram-sha-256"]
        # A linguistic collation, as most databases have, sorts text differently from DuckDB.
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        prepare([programs / "initdb", "--no-sync", *account, *locale, "data"], folder, **owner)
        settings = [f"--timezone={SESSION_ZONE}", "--unix_socket_directories="]
        command = [programs / "postgres", "-D", "data", "-h", HOST, "-p", str(port), *settings]
        with serve(command, folder, lambda: psycopg.connect(url, autocommit=True), signal.SIGQUIT, **owner) as con, con:
            yield Postgres("postgres", con, url)
