"""The report: one HTML file, built in two passes over the results."""

from .options import ReportOptions, check_report_path
from .page import write_report

__all__ = ["ReportOptions", "check_report_path", "write_report"]
