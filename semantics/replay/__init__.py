"""Runs on concrete inputs."""
