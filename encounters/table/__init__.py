"""The live table's addresses: its pages, its dialogs, and where its commands are posted."""
