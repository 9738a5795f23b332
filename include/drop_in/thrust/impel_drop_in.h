// Only impel's alias directory holds this file: finding it tells the library that it stands in for Thrust.
#pragma once
