name: evalsql
version: "0.1.0"
config-version: 2
require-dbt-version: [">=1.11.0", "<3.0.0"]

macro-paths: ["sql"]
# The default, tests/, holds the Python suite.
test-paths: []
