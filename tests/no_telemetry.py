"""A pytest plugin that keeps the frameworks off the network. pytest loads it before any test imports one of them."""

import os

os.environ |= {
    # Haystack would report each pipeline's components to PostHog, and store an id in the home folder.
    "HAYSTACK_TELEMETRY_ENABLED": "false",
    # LangChain traces only if it is asked to, and this variable overrules the others that could ask.
    "LANGSMITH_TRACING_V2": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_UPDATE_DOWNLOAD_COUNTS": "0",
}
