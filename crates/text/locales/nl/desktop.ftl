desktop-save-title = Export opslaan
desktop-not-saved = De export is niet opgeslagen in { $path }: { $cause }
desktop-not-written = de schijf is vol, of de map is alleen-lezen.
