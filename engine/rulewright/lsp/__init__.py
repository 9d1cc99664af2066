"""The language server: the `editing` package, in the words of the Language Server Protocol."""
