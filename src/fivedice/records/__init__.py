"""The record book: statistics, import and export."""
