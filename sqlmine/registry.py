"""Where the public names live. They are imported on first use, to keep start-up quick."""

OPERATIONS = {
    "itemsets": "sqlmine.patterns.itemsets",
    "rules": "sqlmine.patterns.rules",
}

MODELS: dict[str, str] = {}
"""Each kind of saved model, and its class as `module:Class`."""

FRAME = {
    "connect": "sqlmine.core.warehouse",
    "read": "sqlmine.core.warehouse",
    "Warehouse": "sqlmine.core.warehouse",
    "Table": "sqlmine.core.table",
}
