"""One public function a file, with its options. No module here loads a numeric library early."""
