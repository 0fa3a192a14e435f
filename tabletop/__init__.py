"""The Django project: settings, URLs, accounts and the `riposte` command."""
