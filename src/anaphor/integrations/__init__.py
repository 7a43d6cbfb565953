"""Integrations of anaphor with other tools. Each module needs the extra that is named after its tool."""
