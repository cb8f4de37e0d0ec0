"""How the camera and the instruments move from sample to sample, measured from the pixels."""
