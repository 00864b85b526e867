"""Where the public names live. They are imported on first use, to keep start-up quick."""

OPERATIONS = {
    "itemsets": "sqlmine.patterns.itemsets",
    "rules": "sqlmine.patterns.rules",
    "sequences": "sqlmine.patterns.sequences",
    "numeric_rules": "sqlmine.patterns.numeric_rules",
    "score_rules": "sqlmine.patterns.score_rules",
    "recommend": "sqlmine.patterns.recommend",
    "fp_tree": "sqlmine.patterns.fp_tree",
    "derive": "sqlmine.prepare.derive",
    "discretize": "sqlmine.prepare.discretize",
    "histogram": "sqlmine.prepare.histogram",
    "normalize": "sqlmine.prepare.normalize",
    "smooth": "sqlmine.prepare.smooth",
    "correlate": "sqlmine.prepare.correlate",
    "contingency": "sqlmine.prepare.contingency",
    "hierarchy": "sqlmine.prepare.hierarchy",
    "generalize": "sqlmine.prepare.generalize",
    "characterize": "sqlmine.describe.characterize",
    "compare": "sqlmine.describe.compare",
    "cube": "sqlmine.describe.cube",
}

MODELS: dict[str, str] = {
    "derivation": "sqlmine.prepare.derive:Derivation",
    "pipeline": "sqlmine.core.pipeline:Pipeline",
    "bins": "sqlmine.prepare.bins:Bins",
    "item_coding": "sqlmine.patterns.coding:ItemCoding",
    "scaling": "sqlmine.prepare.normalize:Scaling",
    "bin_smoothing": "sqlmine.prepare.smoothing:BinSmoothing",
    "regression_smoothing": "sqlmine.prepare.smoothing:RegressionSmoothing",
    "hierarchy": "sqlmine.prepare.hierarchies.model:Hierarchy",
    "generalize": "sqlmine.prepare.generalize:Generalization",
}
"""Each kind of saved model, and its class as `module:Class`."""

SAVED_FOLDERS: dict[str, str] = {
    "sqlmine-cube.json": "sqlmine.describe.cubes.storage:load",
    "sqlmine-state.json": "sqlmine.patterns.updates.state:load",
}
"""The file that marks each kind of saved folder, and its reader as `module:function`."""

PLOTTING = "sqlmine.app.charts"

CHARTS: dict[str, str] = {
    "itemsets": "sqlmine.app.charts.patterns:itemsets",
    "rules": "sqlmine.app.charts.patterns:rules",
    "sequences": "sqlmine.app.charts.sequences:sequences",
    "numeric_rules": "sqlmine.app.charts.patterns:numeric_rules",
    "histogram": "sqlmine.app.charts.distributions:histogram",
    "discretize": "sqlmine.app.charts.distributions:bins",
    "smooth": "sqlmine.app.charts.distributions:bins",
    "correlate": "sqlmine.app.charts.associations:correlate",
    "contingency": "sqlmine.app.charts.associations:contingency",
    "hierarchy": "sqlmine.app.charts.summaries:hierarchy",
    "induction": "sqlmine.app.charts.summaries:induction",
    "cube": "sqlmine.app.charts.cubes:cube",
    "cube view": "sqlmine.app.charts.cubes:view",
    "commonest": "sqlmine.app.report.value_chart:commonest",
    "cube pivot": "sqlmine.app.charts.cubes:pivot",
}
"""For each `Table.origin`, the `module:function` that offers its drawings, the default first."""

FRAME = {
    "connect": "sqlmine.core.warehouse",
    "read": "sqlmine.core.warehouse",
    "Warehouse": "sqlmine.core.warehouse",
    "Table": "sqlmine.core.table",
    "Cube": "sqlmine.describe.cubes.model",
    "Hierarchy": "sqlmine.prepare.hierarchies.model",
    "load": "sqlmine.core.model_files",
    "Pipeline": "sqlmine.core.pipeline",
    "run": "sqlmine.app.jobs.runner",
    "report": "sqlmine.app.report.overview",
}
