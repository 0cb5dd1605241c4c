/* Within `veneer bake`: telling the user what was baked, and what was not. */
#pragma once

#include "bake/commands/job.h"

/* What is known before the work: parts that are turned, floating or left out. */
void bake_report_inputs(const bake_job *job);
/* Keeps what the report needs of one set's result. */
void bake_report_note(set_job *set, bake_result *result);
/* Fails, saying why, if no ray of any set met the front of a face. */
bool bake_report_check_hits(const bake_job *job, veneer_error *error);
/* The files, the scales, the misses and what no ray reached. Call it after the commit. */
void bake_report_results(const bake_job *job);
