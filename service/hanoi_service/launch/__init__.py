"""Starting and stopping the processes: the API, the workers and a private Redis."""
