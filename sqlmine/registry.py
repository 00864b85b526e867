"""Where the public names live. They are imported on first use, to keep start-up quick."""

OPERATIONS = {
    "itemsets": "sqlmine.patterns.itemsets",
    "rules": "sqlmine.patterns.rules",
    "discretize": "sqlmine.prepare.discretize",
    "histogram": "sqlmine.prepare.histogram",
    "normalize": "sqlmine.prepare.normalize",
}

MODELS: dict[str, str] = {
    "bins": "sqlmine.prepare.bins:Bins",
    "scaling": "sqlmine.prepare.normalize:Scaling",
}
"""Each kind of saved model, and its class as `module:Class`."""

FRAME = {
    "connect": "sqlmine.core.warehouse",
    "read": "sqlmine.core.warehouse",
    "Warehouse": "sqlmine.core.warehouse",
    "Table": "sqlmine.core.table",
}
