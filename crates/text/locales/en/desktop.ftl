desktop-save-title = Save the export
desktop-not-saved = The export was not saved to { $path }: { $cause }
desktop-not-written = the disk is full, or the folder is read-only.
