"""Train He-ResNeXt to label facial expressions, alone or from a pretrained teacher."""
