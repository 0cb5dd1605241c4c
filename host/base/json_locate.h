/* From a place in a JSON document to words about it. */
#pragma once

#include "base/error.h"
#include "base/json_place.h"

/* Puts "room.json:14:9: nodes[2].matrial: " before the message; a member's position is its key's.
 * It scans a few hundred values of the text, so it is for errors only. */
void json_locate(const json_document *document, json_place place, veneer_error *error);

/* Whether a list of numbers has commas both with and without a space, as [0,5, 1, 2] has. It costs
 * as much as json_locate. */
bool json_has_decimal_comma(const json_document *document, json_place list);
