"""Spark, through a classic or a Spark Connect session."""

import re
import uuid

from evalsql.connections.base import Connection, fetched
from evalsql.interrupt import cancel_on_interrupt
from evalsql.rows import Rows

# What stands before a check's message in Spark 4, and in Spark 3.5.
_RAISED = re.compile(r"(?:\[USER_RAISED_EXCEPTION\]|java\.lang\.RuntimeException:) (?=evalsql: )")


class Connector(Connection):
    dialect = "spark"
    runs_queries_at_once = True

    def select(self, sql: str) -> Rows:
        if ".connect." in type(self.con).__module__:
            add, remove, cancel = self.con.addTag, self.con.removeTag, self.con.interruptTag
        else:
            context = self.con.sparkContext
            add, remove, cancel = context.addJobTag, context.removeJobTag, context.cancelJobsWithTag
        # By this tag Ctrl-C finds the query's jobs.
        add(tag := f"evalsql-{uuid.uuid4()}")
        try:
            with cancel_on_interrupt(lambda: cancel(tag)):
                frame = self.con.sql(sql)
                return fetched(frame.columns, frame.collect())
        finally:
            remove(tag)

    def message(self, error: Exception) -> str:
        # When several stages fail, a check's message is not the first. After it comes the plan or the JVM's stack.
        message = _RAISED.split(str(error), maxsplit=1)[-1]
        return message.partition(";\n")[0].partition("\n\tat ")[0]
