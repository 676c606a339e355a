"""The calendar as a CSV or XLSX file, in and out."""
