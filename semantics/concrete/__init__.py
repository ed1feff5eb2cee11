"""Terms as NumPy reads them, and runs on concrete inputs."""
