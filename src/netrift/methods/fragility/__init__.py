"""Each community's worst loss, found by searches that run side by side and share detections."""
