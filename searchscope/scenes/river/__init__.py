from searchscope.scenes.river.banks import RiverScene

__all__ = ["RiverScene"]
