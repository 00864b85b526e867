"""Results as one HTML page that works offline."""

from sqlmine.app.report.render import page

__all__ = ["page"]
