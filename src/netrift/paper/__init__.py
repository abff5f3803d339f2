"""The study of Parimi, Pal, Ruj, Kumaraguru and Chakraborty, measured again."""
