# Written by `make spec` from the routes and schemas.
openapi: 3.1.0
info: {title: hanoi-service, version: 1.3.0, description: 'Exact Tower of Hanoi moves, hints, enumerations
    and verdicts. Big integers are decimal strings in answers; requests take a number or a string. Errors
    are RFC 9457 problems. A key is needed only where the operator has set some.'}
servers:
- {url: /}
security:
- {}
- bearer: []
tags:
- {name: moves, description: 'Solve a puzzle, or help someone who is playing it.'}
- {name: solutions, description: Every solution that visits no position twice.}
- {name: grading, description: 'Judge an answer, however it is written.'}
- {name: jobs, description: 'Long work, done by workers and kept in Redis.'}
- {name: pictures, description: SVG for an `<img>` in any page. No key is needed.}
- {name: operations, description: Health and metrics.}
paths:
  /v1/variants:
    get:
      operationId: list_variants
      tags: [moves]
      summary: Each variant's rules, methods and limits.
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Variants'}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/moves:
    get:
      operationId: list_moves
      tags: [moves]
      summary: The moves that solve a puzzle.
      description: Any window is computed directly, without the moves before it.
      parameters:
      - name: format
        in: query
        description: '`json` is one page; the others stream the whole window.'
        schema: {$ref: '#/components/schemas/Format'}
      - name: template
        in: query
        description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
          and {color} replaced. Default: {disk}{from}{to}.'
        schema: {type: string, maxLength: 200}
      - name: header
        in: query
        description: CSV has a header row unless false. Solutions as text get two header lines if true.
        schema: {type: boolean}
      - name: offset
        in: query
        description: 'How many items to skip. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: limit
        in: query
        description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
        example: 10
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MovePage'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: list_moves_by_post
      tags: [moves]
      summary: The moves that solve a puzzle.
      description: Any window is computed directly, without the moves before it.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MovesRequest'}
            example: {disks: 64, offset: '9223372036854775807', limit: 3}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MovePage'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/position:
    get:
      operationId: get_position
      tags: [moves]
      summary: The position after some of a solution's moves.
      parameters:
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      - name: step
        in: query
        description: 'How many moves have been made. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: number
        in: query
        description: Take this cycle-free solution, counted from 1, in place of `method`'s.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: moves
        in: query
        description: Take these moves, such as `1AC 2AB`, in place of `number` or `method`. They must
          be legal, and need not reach the goal. Up to 100,000.
        schema: {type: string, maxLength: 8000000}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PositionAnswer'}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: get_position_by_post
      tags: [moves]
      summary: The position after some of a solution's moves.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PositionRequest'}
            example: {disks: 3, step: 4}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PositionAnswer'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/hint:
    get:
      operationId: get_hint
      tags: [moves]
      summary: The best next move from `start`, and the position and distance after each legal move.
      parameters:
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: get_hint_by_post
      tags: [moves]
      summary: The best next move from `start`, and the position and distance after each legal move.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PuzzleRequest'}
            example:
              start:
              - [3, 2]
              - [1]
              - []
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/puzzles:
    get:
      operationId: draw_puzzles
      tags: [moves]
      summary: Different random starts, with their exact distances.
      parameters:
      - name: seed
        in: query
        description: 'The same seed draws the same items, within a release. Default: a random one.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: distance
        in: query
        description: 'The exact number of moves from each start to the goal. Default: any.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: min_distance
        in: query
        description: 'The fewest moves, in place of `distance`. Default: 1.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: max_distance
        in: query
        description: 'The most moves, in place of `distance`. Default: any.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: count
        in: query
        description: 'How many puzzles. Default: 1.'
        schema: {type: integer, minimum: 0, maximum: 1000}
      - name: solution
        in: query
        description: 'Add each one''s shortest `moves`: up to 100,000 in all.'
        schema: {type: boolean}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Puzzles'}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: draw_puzzles_by_post
      tags: [moves]
      summary: Different random starts, with their exact distances.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PuzzlesRequest'}
            example: {disks: 5, min_distance: 10, max_distance: 20, count: 3, solution: true}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Puzzles'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/distances:
    get:
      operationId: list_distances
      tags: [moves]
      summary: How many positions lie at each distance from the goal.
      description: 'Up to 20 disks on the classic three pegs. Other puzzles take a search of every position:
        up to 2^20 of them here, and 2^30 as a job.'
      parameters:
      - name: format
        in: query
        description: '`json` is one page; the others stream the whole window.'
        schema: {$ref: '#/components/schemas/Format'}
      - name: template
        in: query
        description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
          and {color} replaced. Default: {disk}{from}{to}.'
        schema: {type: string, maxLength: 200}
      - name: header
        in: query
        description: CSV has a header row unless false. Solutions as text get two header lines if true.
        schema: {type: boolean}
      - name: offset
        in: query
        description: 'How many items to skip. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: limit
        in: query
        description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
        example: 10
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DistancePage'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: list_distances_by_post
      tags: [moves]
      summary: How many positions lie at each distance from the goal.
      description: 'Up to 20 disks on the classic three pegs. Other puzzles take a search of every position:
        up to 2^20 of them here, and 2^30 as a job.'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MovesRequest'}
            example: {disks: 3}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DistancePage'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/solutions:
    get:
      operationId: list_solutions
      tags: [solutions]
      summary: The cycle-free solutions, from any offset.
      description: With a length filter, `total` and `offset` count matches, and each keeps its `number`.
        With colours or more pegs they come shortest first, and a window that is far in needs a job.
      parameters:
      - name: format
        in: query
        description: '`json` is one page; the others stream the whole window.'
        schema: {$ref: '#/components/schemas/Format'}
      - name: template
        in: query
        description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
          and {color} replaced. Default: {disk}{from}{to}.'
        schema: {type: string, maxLength: 200}
      - name: header
        in: query
        description: CSV has a header row unless false. Solutions as text get two header lines if true.
        schema: {type: boolean}
      - name: offset
        in: query
        description: 'How many items to skip. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: limit
        in: query
        description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
        example: 10
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      - name: min_length
        in: query
        description: Only solutions of at least this many moves.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: max_length
        in: query
        description: Only solutions of at most this many moves.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: slack
        in: query
        description: Only solutions of at most this many moves over the shortest.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionPage'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: list_solutions_by_post
      tags: [solutions]
      summary: The cycle-free solutions, from any offset.
      description: With a length filter, `total` and `offset` count matches, and each keeps its `number`.
        With colours or more pegs they come shortest first, and a window that is far in needs a job.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SolutionsRequest'}
            example: {disks: 4, offset: '4000000000', limit: 2}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionPage'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/solutions/count:
    get:
      operationId: count_all_solutions
      tags: [solutions]
      summary: How many cycle-free solutions there are.
      parameters:
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      - name: min_length
        in: query
        description: Only solutions of at least this many moves.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: max_length
        in: query
        description: Only solutions of at most this many moves.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: slack
        in: query
        description: Only solutions of at most this many moves over the shortest.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionCount'}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: count_all_solutions_by_post
      tags: [solutions]
      summary: How many cycle-free solutions there are.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CountRequest'}
            example: {disks: 5}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionCount'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/solutions/lengths:
    get:
      operationId: count_by_length
      tags: [solutions]
      summary: How many cycle-free solutions have each length.
      parameters:
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      - name: min_length
        in: query
        description: Only solutions of at least this many moves.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: max_length
        in: query
        description: Only solutions of at most this many moves.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: slack
        in: query
        description: Only solutions of at most this many moves over the shortest.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionLengths'}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: count_by_length_by_post
      tags: [solutions]
      summary: How many cycle-free solutions have each length.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CountRequest'}
            example: {disks: 3}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionLengths'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/solutions/sample:
    get:
      operationId: sample_solutions
      tags: [solutions]
      summary: Cycle-free solutions drawn uniformly and independently.
      parameters:
      - name: format
        in: query
        description: '`json` is one page; the others stream the whole window.'
        schema: {$ref: '#/components/schemas/Format'}
      - name: template
        in: query
        description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
          and {color} replaced. Default: {disk}{from}{to}.'
        schema: {type: string, maxLength: 200}
      - name: header
        in: query
        description: CSV has a header row unless false. Solutions as text get two header lines if true.
        schema: {type: boolean}
      - name: seed
        in: query
        description: 'The same seed draws the same items, within a release. Default: a random one.'
        schema: {type: string, maxLength: 200}
      - name: count
        in: query
        description: 'How many to draw, with replacement. Default: 1.'
        schema: {type: integer, minimum: 0, maximum: 1000}
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      - name: min_length
        in: query
        description: Only solutions of at least this many moves.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: max_length
        in: query
        description: Only solutions of at most this many moves.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: slack
        in: query
        description: Only solutions of at most this many moves over the shortest.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionSample'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: sample_solutions_by_post
      tags: [solutions]
      summary: Cycle-free solutions drawn uniformly and independently.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SampleRequest'}
            example: {disks: 5, count: 2, seed: x}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionSample'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/verify:
    post:
      operationId: verify_answer
      tags: [grading]
      summary: Grade an answer.
      description: A wrong or unreadable answer is a 200 with a verdict. To send the answer as a file,
        use any other content type and put the other fields in the query.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/VerifyRequest'}
            example:
              disks: 2
              labels: [A, B, C]
              moves: A->B, A->C, B->A, A->C
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Verdict'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/jobs:
    post:
      operationId: submit_job
      tags: [jobs]
      summary: Submit a job.
      description: An equal request is the same job, so a retry is safe and a result is computed once.
        To send `items` (JSON Lines) or `listing` as a file, put `kind` and the other fields in the query.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/JobRequest'}
            examples:
              moves:
                value: {kind: moves, disks: 20}
              solutions:
                value: {kind: solutions, variant: bicolor, disks: 4, max_length: 16}
              count:
                value: {kind: count, variant: bicolor, disks: 6, max_length: 30}
              verify:
                value:
                  kind: verify
                  disks: 1
                  items:
                  - {id: first, moves: A->C}
              audit:
                value: {kind: audit, disks: 1, listing: '1 1AC

                    2 1AB 1BC'}
              distances:
                value: {kind: distances, disks: 12, pegs: 4}
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer for up to N seconds (at most 30): until the job ends,
          the result''s window is ready, or there is an event.'
        schema: {type: string}
        example: wait=5
      responses:
        '200':
          description: The job has succeeded.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Job'}
          headers:
            Location:
              description: The job.
              schema: {type: string}
            Retry-After:
              description: Seconds until a poll.
              schema: {type: string}
          links:
            get_job:
              operationId: get_job
              parameters: {id: $response.body#/id}
            cancel_job:
              operationId: cancel_job
              parameters: {id: $response.body#/id}
            delete_job:
              operationId: delete_job
              parameters: {id: $response.body#/id}
            get_job_result:
              operationId: get_job_result
              parameters: {id: $response.body#/id}
            sample_job_result:
              operationId: sample_job_result
              parameters: {id: $response.body#/id}
        '202':
          description: The job is accepted, and on disk.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Job'}
          headers:
            Location:
              description: The job.
              schema: {type: string}
            Retry-After:
              description: Seconds until a poll.
              schema: {type: string}
          links:
            get_job:
              operationId: get_job
              parameters: {id: $response.body#/id}
            cancel_job:
              operationId: cancel_job
              parameters: {id: $response.body#/id}
            delete_job:
              operationId: delete_job
              parameters: {id: $response.body#/id}
            get_job_result:
              operationId: get_job_result
              parameters: {id: $response.body#/id}
            sample_job_result:
              operationId: sample_job_result
              parameters: {id: $response.body#/id}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    get:
      operationId: list_jobs
      tags: [jobs]
      summary: The caller's jobs, the newest first.
      parameters:
      - name: offset
        in: query
        description: 'How many items to skip. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: limit
        in: query
        description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
        example: 10
      - name: status
        in: query
        description: Only jobs in this state.
        schema: {$ref: '#/components/schemas/JobStatus'}
      - name: kind
        in: query
        description: Only jobs of this kind.
        schema:
          type: string
          enum: [moves, solutions, count, verify, audit, distances]
      - name: tag
        in: query
        description: Only jobs with this tag.
        schema: {type: string, maxLength: 200}
      - name: format
        in: query
        description: '`json` is one page; `ndjson` streams the whole window.'
        schema:
          type: string
          enum: [json, ndjson]
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/JobPage'}
            application/x-ndjson: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/jobs/{id}:
    get:
      operationId: get_job
      tags: [jobs]
      summary: A job's status and progress.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer for up to N seconds (at most 30): until the job ends,
          the result''s window is ready, or there is an event.'
        schema: {type: string}
        example: wait=5
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Job'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
    delete:
      operationId: delete_job
      tags: [jobs]
      summary: Stop a job and remove it, with its result.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      responses:
        '204': {description: Done.}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/jobs/{id}/cancel:
    post:
      operationId: cancel_job
      tags: [jobs]
      summary: Stop a job and free the room that it no longer needs. One that has ended is left alone.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Job'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/jobs/{id}/result:
    get:
      operationId: get_job_result
      tags: [jobs]
      summary: A job's result.
      description: '`offset` and `total` count within the job''s window. The first `progress.ready` items
        can be read while the job runs, and `Prefer: wait` holds the answer until its window is ready.
        What a searched enumeration had ready when it failed or was cancelled stays readable, with a `limit`.'
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer for up to N seconds (at most 30): until the job ends,
          the result''s window is ready, or there is an event.'
        schema: {type: string}
        example: wait=5
      - name: format
        in: query
        description: '`json` is one page; the others stream the whole window.'
        schema: {$ref: '#/components/schemas/Format'}
      - name: template
        in: query
        description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
          and {color} replaced. Default: {disk}{from}{to}.'
        schema: {type: string, maxLength: 200}
      - name: header
        in: query
        description: CSV has a header row unless false. Solutions as text get two header lines if true.
        schema: {type: boolean}
      - name: offset
        in: query
        description: 'How many items to skip. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: limit
        in: query
        description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
        example: 10
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ResultPage'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/jobs/{id}/sample:
    get:
      operationId: sample_job_result
      tags: [jobs]
      summary: Rows of a finished `solutions` job, drawn uniformly and independently.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer for up to N seconds (at most 30): until the job ends,
          the result''s window is ready, or there is an event.'
        schema: {type: string}
        example: wait=5
      - name: format
        in: query
        description: '`json` is one page; the others stream the whole window.'
        schema: {$ref: '#/components/schemas/Format'}
      - name: template
        in: query
        description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
          and {color} replaced. Default: {disk}{from}{to}.'
        schema: {type: string, maxLength: 200}
      - name: header
        in: query
        description: CSV has a header row unless false. Solutions as text get two header lines if true.
        schema: {type: boolean}
      - name: seed
        in: query
        description: 'The same seed draws the same items, within a release. Default: a random one.'
        schema: {type: string, maxLength: 200}
      - name: count
        in: query
        description: 'How many to draw, with replacement. Default: 1.'
        schema: {type: integer, minimum: 0, maximum: 1000}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolutionSample'}
            text/plain: {}
            application/x-ndjson: {}
            text/csv: {}
          headers:
            Link:
              description: The next page, if its URL is under 2 KB.
              schema: {type: string}
            Hanoi-Items:
              description: 'In a stream: how many items will come.'
              schema: {type: string}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/events:
    get:
      operationId: list_events
      tags: [jobs]
      summary: The ends of the caller's jobs, oldest first. The last 100,000 are kept.
      description: 'Follow `next` for ever. `Prefer: wait` holds an empty page until there is an event.'
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer for up to N seconds (at most 30): until the job ends,
          the result''s window is ready, or there is an event.'
        schema: {type: string}
        example: wait=5
      - name: after
        in: query
        description: 'Only events after this cursor, or after `now`. Default: from the oldest that is
          kept.'
        schema: {type: string, pattern: '^(now|[0-9]{1,15}(-[0-9]{1,15})?)?$'}
      - name: limit
        in: query
        description: 'The most events on the page. Default: 1,000.'
        schema: {type: integer, minimum: 0, maximum: 1000}
      - name: tag
        in: query
        description: Only the events of jobs with this tag.
        schema: {type: string, maxLength: 200}
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EventPage'}
        '401': {$ref: '#/components/responses/Problem401'}
        '410': {$ref: '#/components/responses/Problem410'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/pictures/position.svg:
    get:
      operationId: picture_position
      tags: [pictures]
      summary: The start, or the position after `step` moves. Up to 100 disks.
      security: []
      parameters:
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      - name: step
        in: query
        description: 'How many moves have been made. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: number
        in: query
        description: Take this cycle-free solution, counted from 1, in place of `method`'s.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: moves
        in: query
        description: Take these moves, such as `1AC 2AB`, in place of `number` or `method`. They must
          be legal, and need not reach the goal. Up to 100,000.
        schema: {type: string, maxLength: 8000000}
      responses:
        '200':
          description: OK.
          content:
            image/svg+xml:
              schema: {type: string}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/pictures/moves.svg:
    get:
      operationId: picture_moves
      tags: [pictures]
      summary: A solution that plays by itself, from `step` on. Up to 1,023 moves and 100 disks.
      security: []
      parameters:
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      - name: step
        in: query
        description: 'How many moves have been made. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: number
        in: query
        description: Take this cycle-free solution, counted from 1, in place of `method`'s.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: moves
        in: query
        description: Take these moves, such as `1AC 2AB`, in place of `number` or `method`. They must
          be legal, and need not reach the goal. Up to 100,000.
        schema: {type: string, maxLength: 8000000}
      responses:
        '200':
          description: OK.
          content:
            image/svg+xml:
              schema: {type: string}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/pictures/graph.svg:
    get:
      operationId: picture_graph
      tags: [pictures]
      summary: The state graph with a solution drawn on it, and `step` marked. Up to 6 disks.
      security: []
      parameters:
      - name: source
        in: query
        description: 'The label of the first tower''s peg. Default: the first.'
        schema: {type: string, maxLength: 200}
      - name: target
        in: query
        description: 'The label of the last tower''s peg. Default: the last.'
        schema: {type: string, maxLength: 200}
      - name: variant
        in: query
        description: 'The puzzle''s rules. Default: classic.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: disks
        in: query
        description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
          a position is given.'
        schema: {type: integer, minimum: 0, maximum: 1000}
        example: 3
      - name: pegs
        in: query
        description: '3 to 16, or 3 in the colour variants. Default: 3.'
        schema: {type: integer, minimum: 0, maximum: 16}
      - name: labels
        in: query
        description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        schema: {type: string}
      - name: color_names
        in: query
        description: One name for each colour, such as yellow,blue. `{color}` in a template is then the
          name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        schema: {type: string}
      - name: allowed
        in: query
        description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
          For classic and the colour variants. Default: all.'
        schema: {type: string}
      - name: goal
        in: query
        description: Any legal position, in place of `target`.
        schema: {type: string}
      - name: effective_rules
        in: query
        description: 'Part of an echo. It changes nothing: use `allowed`.'
        schema: {type: string}
      - name: start
        in: query
        description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as [[3,2],[1],[]]
          or 3,2/1/.'
        schema: {type: string}
      - name: method
        in: query
        description: 'Which solution. Default: shortest.'
        schema: {$ref: '#/components/schemas/Method'}
      - name: step
        in: query
        description: 'How many moves have been made. Default: 0.'
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: number
        in: query
        description: Take this cycle-free solution, counted from 1, in place of `method`'s.
        schema: {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
      - name: moves
        in: query
        description: Take these moves, such as `1AC 2AB`, in place of `number` or `method`. They must
          be legal, and need not reach the goal. Up to 100,000.
        schema: {type: string, maxLength: 8000000}
      responses:
        '200':
          description: OK.
          content:
            image/svg+xml:
              schema: {type: string}
        '304': {description: '`If-None-Match` names this answer''s `ETag`.'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
  /healthz:
    get:
      operationId: check_health
      tags: [operations]
      summary: Whether the API is alive. Direct routes need no more.
      security: []
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
  /readyz:
    get:
      operationId: check_readiness
      tags: [operations]
      summary: Whether Redis answers and its replicas and the workers are alive, so that jobs will run.
      security: []
      responses:
        '200':
          description: OK.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Readiness'}
        '503': {$ref: '#/components/responses/Problem503'}
  /metrics:
    get:
      operationId: get_metrics
      tags: [operations]
      summary: Prometheus metrics. Only the metrics key shows the series of other callers.
      responses:
        '200':
          description: OK.
          content:
            text/plain:
              schema: {type: string}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '503': {$ref: '#/components/responses/Problem503'}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  responses:
    Problem400:
      description: 'One of these problems: unreadable-body, unreadable-request.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem401:
      description: 'One of these problems: unauthorized.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem404:
      description: 'One of these problems: not-found.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem409:
      description: 'One of these problems: result-not-ready, job-failed, job-cancelled.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
      headers:
        Retry-After:
          description: Seconds to wait, where waiting helps.
          schema: {type: string}
    Problem410:
      description: 'One of these problems: cursor-expired.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem413:
      description: 'One of these problems: body-too-large.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem422:
      description: 'One of these problems: invalid-request, ambiguous-answer, needs-job, too-large, no-such-puzzle.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem429:
      description: 'One of these problems: rate-limited, too-many-jobs.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
      headers:
        Retry-After:
          description: Seconds to wait, where waiting helps.
          schema: {type: string}
    Problem503:
      description: 'One of these problems: busy, store-full, store-unavailable, disk-full, not-ready.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
      headers:
        Retry-After:
          description: Seconds to wait, where waiting helps.
          schema: {type: string}
  schemas:
    Reach:
      type: object
      properties:
        max_hint_disks:
          type: object
          additionalProperties: {type: integer}
          description: 'By peg count: the most unsettled disks in a request.'
        max_job_disks:
          type: object
          additionalProperties: {type: integer}
          description: 'By peg count: the most unsettled disks in a job.'
      required: [max_hint_disks, max_job_disks]
      description: How many disks can be solved between any two positions.
    Limits:
      type: object
      properties:
        max_hint_disks:
          type: object
          additionalProperties: {type: integer}
          description: 'By peg count: the most unsettled disks in a request.'
        max_job_disks:
          type: object
          additionalProperties: {type: integer}
          description: 'By peg count: the most unsettled disks in a job.'
        max_disks: {type: integer}
        disks_multiple_of: {type: integer}
        min_pegs: {type: integer}
        max_pegs: {type: integer}
        with_allowed:
          anyOf:
          - {$ref: '#/components/schemas/Reach'}
          - {type: 'null'}
      required: [disks_multiple_of, max_disks, max_hint_disks, max_job_disks, max_pegs, min_pegs, with_allowed]
      description: How large a variant's puzzles may be. `with_allowed` is null unless it takes `allowed`.
    Variant:
      type: object
      properties:
        name: {type: string}
        rules: {type: string, description: In words.}
        methods:
          type: array
          items: {type: string}
          description: On three pegs.
        colors: {type: integer}
        limits: {$ref: '#/components/schemas/Limits'}
        effective_rules:
          type: object
          additionalProperties:
            type: object
            description: 'All that is needed to check a move: the top disk goes along a pair in `allowed`,
              and not onto a smaller size. Disk d has size ceil(d / colors).'
            properties:
              allowed:
                type: array
                items:
                  type: array
                  items: {type: string}
              colors: {type: integer}
            required: [allowed, colors]
          description: By peg count, with the default labels.
      required: [colors, effective_rules, limits, methods, name, rules]
      description: A name for some rules.
    Variants:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Variant'}
      required: [items]
      description: All variants.
    VariantName:
      type: string
      enum: [classic, bicolor, tricolor, cyclic, linear, star]
    Position:
      type: array
      items:
        type: array
        items: {type: integer}
      description: Each peg's disks, bottom first. Disk 1 is the smallest.
      examples:
      - - [3, 2]
        - [1]
        - []
    Method:
      type: string
      enum: [shortest, recursive, longest]
    Rules:
      type: object
      description: 'All that is needed to check a move: the top disk goes along a pair in `allowed`, and
        not onto a smaller size. Disk d has size ceil(d / colors).'
      properties:
        allowed:
          type: array
          items:
            type: array
            items: {type: string}
        colors: {type: integer}
      required: [allowed, colors]
    Puzzle:
      type: object
      properties:
        variant: {$ref: '#/components/schemas/VariantName'}
        disks: {type: integer}
        pegs: {type: integer}
        labels:
          type: array
          items: {type: string}
        color_names:
          type: array
          items: {type: string}
          description: Absent unless the request gave them.
        allowed:
          type: array
          items:
            type: array
            items: {type: string}
          description: Absent unless the request gave it.
        source: {type: string, description: Absent unless `start` is a whole tower.}
        target: {type: string, description: Absent unless `goal` is the variant's own.}
        start: {$ref: '#/components/schemas/Position'}
        goal: {$ref: '#/components/schemas/Position'}
        method: {$ref: '#/components/schemas/Method'}
        effective_rules: {$ref: '#/components/schemas/Rules'}
      required: [disks, effective_rules, goal, labels, pegs, variant]
      description: A puzzle with its defaults filled in. It is itself a valid request.
    Optimality:
      type: string
      enum: [proven, conjectured, 'no']
    Move:
      type: object
      properties:
        disk: {type: integer}
        from: {type: string}
        to: {type: string}
        size: {type: integer}
        color: {type: integer}
        color_name: {type: string, description: Absent unless the puzzle has `color_names`.}
      required: [disk, from, to]
      description: One move. `size` and `color` are there in the colour variants.
      examples:
      - {disk: 1, from: A, to: C}
    MovePage:
      type: object
      properties:
        total: {type: string, pattern: '^[0-9]+$'}
        offset: {type: string, pattern: '^[0-9]+$'}
        next:
          anyOf:
          - {type: string}
          - {type: 'null'}
          description: The next page's URL, relative to the server; null at the end.
        puzzle: {$ref: '#/components/schemas/Puzzle'}
        optimality: {$ref: '#/components/schemas/Optimality'}
        years: {type: string, description: 'At one move a second, such as 5.849e11.'}
        items:
          type: array
          items: {$ref: '#/components/schemas/Move'}
      required: [items, next, offset, optimality, puzzle, total, years]
      description: A page of moves.
    PositionAnswer:
      type: object
      properties:
        position: {$ref: '#/components/schemas/Position'}
        step: {type: string, pattern: '^[0-9]+$'}
        total: {type: string, pattern: '^[0-9]+$'}
        puzzle: {$ref: '#/components/schemas/Puzzle'}
      required: [position, puzzle, step, total]
      description: The position after `step` of `total` moves.
    Option:
      type: object
      properties:
        move: {$ref: '#/components/schemas/Move'}
        distance:
          anyOf:
          - {type: string, pattern: '^[0-9]+$'}
          - {type: 'null'}
          description: To the goal, after the move. Null only if it moves a settled disk that cannot go
            straight back, and the search from there is past a request's reach.
        position: {$ref: '#/components/schemas/Position'}
      required: [distance, move, position]
      description: One legal move, and where it leads.
    Hint:
      type: object
      properties:
        distance: {type: string, pattern: '^[0-9]+$'}
        move:
          anyOf:
          - {$ref: '#/components/schemas/Move'}
          - {type: 'null'}
        options:
          type: array
          items: {$ref: '#/components/schemas/Option'}
        optimality: {$ref: '#/components/schemas/Optimality'}
        puzzle: {$ref: '#/components/schemas/Puzzle'}
      required: [distance, move, optimality, options, puzzle]
      description: The best next move, which is null at the goal, and all the others.
    DrawnPuzzle:
      type: object
      properties:
        start: {$ref: '#/components/schemas/Position'}
        goal: {$ref: '#/components/schemas/Position'}
        distance: {type: string, pattern: '^[0-9]+$'}
        moves:
          type: array
          items: {$ref: '#/components/schemas/Move'}
      required: [distance, goal, start]
      description: A random start, with its exact distance.
    Puzzles:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/DrawnPuzzle'}
        distinct: {type: integer, description: How many of the starts differ. They repeat only if no more
            were found.}
        seed: {type: string}
        puzzle: {$ref: '#/components/schemas/Puzzle'}
      required: [distinct, items, puzzle, seed]
      description: Random starts for one goal.
    DistanceCount:
      type: object
      properties:
        distance: {type: string, pattern: '^[0-9]+$'}
        count: {type: string, pattern: '^[0-9]+$'}
      required: [count, distance]
      description: How many positions lie at one distance from the goal.
      examples:
      - {distance: '3', count: '4'}
    DistancePage:
      type: object
      properties:
        positions: {type: string, pattern: '^[0-9]+$'}
        farthest: {type: string, pattern: '^[0-9]+$', description: The largest distance.}
        example: {$ref: '#/components/schemas/Position'}
        mean: {type: string, description: 'The mean distance, as an exact fraction such as 14/3, or a
            whole number.'}
        total: {type: string, pattern: '^[0-9]+$'}
        offset: {type: string, pattern: '^[0-9]+$'}
        next:
          anyOf:
          - {type: string}
          - {type: 'null'}
          description: The next page's URL, relative to the server; null at the end.
        puzzle: {$ref: '#/components/schemas/Puzzle'}
        items:
          type: array
          items: {$ref: '#/components/schemas/DistanceCount'}
      required: [example, farthest, items, mean, next, offset, positions, puzzle, total]
      description: A page of distances, from 0 up.
    Enumeration:
      type: object
      properties:
        variant: {$ref: '#/components/schemas/VariantName'}
        disks: {type: integer}
        pegs: {type: integer}
        labels:
          type: array
          items: {type: string}
        color_names:
          type: array
          items: {type: string}
          description: Absent unless the request gave them.
        allowed:
          type: array
          items:
            type: array
            items: {type: string}
          description: Absent unless the request gave it.
        source: {type: string, description: Absent unless `start` is a whole tower.}
        target: {type: string, description: Absent unless `goal` is the variant's own.}
        start: {$ref: '#/components/schemas/Position'}
        goal: {$ref: '#/components/schemas/Position'}
        method: {$ref: '#/components/schemas/Method'}
        effective_rules: {$ref: '#/components/schemas/Rules'}
        min_length:
          anyOf:
          - {type: integer}
          - {type: string, pattern: '^[0-9]+$'}
          description: A string of digits from 2^53 on.
        max_length:
          anyOf:
          - {type: integer}
          - {type: string, pattern: '^[0-9]+$'}
          description: A string of digits from 2^53 on.
        slack:
          anyOf:
          - {type: integer}
          - {type: string, pattern: '^[0-9]+$'}
          description: A string of digits from 2^53 on.
      required: [disks, effective_rules, goal, labels, pegs, variant]
      description: An enumeration with its defaults filled in. It is itself a valid request.
    Solution:
      type: object
      properties:
        number: {type: string, pattern: '^[0-9]+$'}
        length: {type: integer}
        moves:
          type: array
          items: {type: string}
      required: [length, moves, number]
      description: One cycle-free solution.
      examples:
      - number: '2'
        length: 2
        moves: [1AB, 1BC]
    SolutionPage:
      type: object
      properties:
        total:
          anyOf:
          - {type: string, pattern: '^[0-9]+$'}
          - {type: 'null'}
          description: Null for searched solutions that have not been counted.
        offset: {type: string, pattern: '^[0-9]+$'}
        next:
          anyOf:
          - {type: string}
          - {type: 'null'}
          description: The next page's URL, relative to the server; null at the end.
        puzzle: {$ref: '#/components/schemas/Enumeration'}
        items:
          type: array
          items: {$ref: '#/components/schemas/Solution'}
      required: [items, next, offset, puzzle, total]
      description: A page of solutions.
    SolutionCount:
      type: object
      properties:
        disks: {type: integer}
        count:
          anyOf:
          - {type: string, pattern: '^[0-9]+$'}
          - {type: 'null'}
          description: Null above 12 disks, unless it has under 10,000 digits.
        digits: {type: string, pattern: '^[0-9]+$'}
        approx: {type: string}
        years: {type: string, description: At one solution a second.}
        puzzle: {$ref: '#/components/schemas/Enumeration'}
      required: [approx, count, digits, disks, puzzle, years]
      description: How many cycle-free solutions there are.
    LengthCount:
      type: object
      properties:
        length: {type: integer}
        count: {type: string, pattern: '^[0-9]+$'}
      required: [count, length]
      description: How many solutions have one length.
    SolutionLengths:
      type: object
      properties:
        disks: {type: integer}
        total: {type: string, pattern: '^[0-9]+$'}
        items:
          type: array
          items: {$ref: '#/components/schemas/LengthCount'}
        puzzle: {$ref: '#/components/schemas/Enumeration'}
      required: [disks, items, puzzle, total]
      description: The counts of all lengths that occur, ascending.
    SolutionSample:
      type: object
      properties:
        total: {type: string, pattern: '^[0-9]+$'}
        seed: {type: string}
        puzzle: {$ref: '#/components/schemas/Enumeration'}
        items:
          type: array
          items: {$ref: '#/components/schemas/Solution'}
      required: [items, puzzle, seed, total]
      description: Solutions drawn from `total`.
    Mistake:
      type: object
      properties:
        move: {type: integer}
        line:
          anyOf:
          - {type: integer}
          - {type: 'null'}
        code:
          type: string
          enum: [unreadable, unknown_peg, unknown_disk, same_peg, empty_peg, not_on_top, larger_on_smaller,
            forbidden_direction]
        detail: {type: string}
      required: [code, detail, line, move]
      description: A move that is illegal, or that cannot be read.
    Doubt:
      type: object
      properties:
        line: {type: integer}
        code:
          type: string
          enum: [which_moves, line_left_out, retracted, unknown_words, disk_numbers, which_part, repeated_moves,
            unreadable, not_read, encoding]
        detail: {type: string, description: 'What was guessed, and which field or edit would settle it.'}
      required: [code, detail, line]
      description: A guess in reading that could change `solved`.
    TracedMove:
      type: object
      properties:
        move: {type: integer}
        position: {$ref: '#/components/schemas/Position'}
        distance:
          anyOf:
          - {type: string, pattern: '^[0-9]+$'}
          - {type: 'null'}
          description: To the goal; null if that needs too long a search.
      required: [distance, move, position]
      description: Where one move, made or refused, leaves the disks.
    Verdict:
      type: object
      properties:
        legal: {type: boolean, description: There is no error.}
        solved: {type: boolean, description: 'Ends on the goal; and is legal, unless illegal moves are
            skipped.'}
        optimal:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: Legal, and solved in `shortest` moves.
        cycle_free: {type: boolean, description: The valid moves visit no position twice.}
        length: {type: integer, description: Moves read.}
        valid_moves: {type: integer, description: Moves made.}
        read_as:
          type: array
          items: {type: string}
          description: The labels that the answer was read with.
        error:
          anyOf:
          - {$ref: '#/components/schemas/Mistake'}
          - {type: 'null'}
        position: {$ref: '#/components/schemas/Position'}
        remaining:
          anyOf:
          - {type: string, pattern: '^[0-9]+$'}
          - {type: 'null'}
          description: From the last legal position to the goal.
        hint:
          anyOf:
          - {$ref: '#/components/schemas/Move'}
          - {type: 'null'}
        shortest:
          anyOf:
          - {type: string, pattern: '^[0-9]+$'}
          - {type: 'null'}
        optimality:
          anyOf:
          - {$ref: '#/components/schemas/Optimality'}
          - {type: 'null'}
        first_detour:
          anyOf:
          - {type: integer}
          - {type: 'null'}
          description: The first valid move on no shortest path.
        number:
          anyOf:
          - {type: string, pattern: '^[0-9]+$'}
          - {type: 'null'}
          description: The answer's number in /v1/solutions.
        unknown:
          type: array
          items: {type: string}
          description: The fields that are null for want of a longer search, or past a limit.
        lines:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: 'null'}
          description: The first and last line of each stretch that was graded; null for JSON values.
        truncated: {type: boolean, description: The list breaks off or leaves moves out. The moves before
            that are graded.}
        score:
          anyOf:
          - {type: number}
          - {type: 'null'}
          description: 'From 0 to 1: 1 - remaining / shortest. Only a solved answer scores 1.'
        first_wrong_position:
          anyOf:
          - {type: integer}
          - {type: 'null'}
          description: The first move after which a wrong position is stated.
        doubts:
          description: Empty if the reader is sure.
          type: array
          items: {$ref: '#/components/schemas/Doubt'}
        violations:
          description: 'With `skip`: the first 1,000 refused moves.'
          type: array
          items: {$ref: '#/components/schemas/Mistake'}
        violation_count: {type: integer, description: 'With `skip`: how many moves were refused.'}
        trace:
          type: array
          items: {$ref: '#/components/schemas/TracedMove'}
      required: [cycle_free, error, first_detour, first_wrong_position, hint, legal, length, lines, number,
        optimal, optimality, position, read_as, remaining, score, shortest, solved, truncated, unknown,
        valid_moves]
      description: What an answer achieves. `trace` is there only if it was asked for. `doubts`, `violations`
        and `violation_count` are missing only from the results of jobs that an earlier release ran.
    JobStatus:
      type: string
      enum: [queued, running, succeeded, failed, cancelled]
    JobEcho: {type: object, additionalProperties: true, description: 'The request, with its defaults and
        without uploaded text.'}
    Progress:
      type: object
      properties:
        done: {type: string, pattern: '^[0-9]+$'}
        ready: {type: string, pattern: '^[0-9]+$', description: Leading items that can be read.}
        total: {type: string, pattern: '^[0-9]+$'}
      required: [done, ready, total]
      description: In result items. Until it ends, a search for moves counts those known to be needed,
        an audit its lines, and a `distances` job its positions. The job's `total_is_exact` says whether
        `total` counts the items.
    FieldError:
      type: object
      properties:
        field: {type: string}
        detail: {type: string}
      required: [detail, field]
      description: What is wrong with one field.
    Problem:
      type: object
      properties:
        type: {type: string, description: 'Stable, and ends in the problem''s name.'}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: What to change.}
        errors:
          type: array
          items: {$ref: '#/components/schemas/FieldError'}
        job: {$ref: '#/components/schemas/JobRequest', description: 'With needs-job: the body to post
            to /v1/jobs.'}
        puzzle: {type: object, additionalProperties: true, description: 'With needs-job: the `puzzle`
            that the answer would have had.'}
        max_limit: {type: string, pattern: '^[0-9]+$', description: 'With too-large: the largest `limit`
            that fits.'}
        max_length: {type: integer, description: 'With too-large, for an enumeration: a `max_length` that
            fits.'}
        slack: {type: integer, description: 'With too-large, for lengths on three pegs: the most `slack`
            that fits.'}
        ready: {type: string, pattern: '^[0-9]+$', description: 'With result-not-ready, job-failed or
            job-cancelled: how many items can be read.'}
      required: [detail, status, title, type]
      description: An RFC 9457 problem.
      examples:
      - type: /problems/invalid-request
        title: The request is not valid
        status: 422
        detail: 'disks: must be at most 1000'
        errors:
        - {field: disks, detail: must be at most 1000}
    Job:
      type: object
      properties:
        id: {type: string}
        kind:
          type: string
          enum: [moves, solutions, count, verify, audit, distances]
        status: {$ref: '#/components/schemas/JobStatus'}
        request: {$ref: '#/components/schemas/JobEcho'}
        progress: {$ref: '#/components/schemas/Progress'}
        total_is_exact: {type: boolean, description: 'If false, `progress.total` is an estimate; or, where
            there is none, the items so far.'}
        eta_seconds:
          anyOf:
          - {type: number}
          - {type: 'null'}
        summary:
          anyOf:
          - {$ref: '#/components/schemas/Summary'}
          - {type: 'null'}
        error:
          anyOf:
          - {$ref: '#/components/schemas/Problem'}
          - {type: 'null'}
        created_at: {type: string, format: date-time}
        started_at:
          anyOf:
          - {type: string, format: date-time}
          - {type: 'null'}
          description: When a worker first took it up.
        finished_at:
          anyOf:
          - {type: string, format: date-time}
          - {type: 'null'}
        expires_at: {type: string, format: date-time, description: The result stays at least until then.
            Each read moves it on.}
        result: {type: string}
      required: [created_at, error, eta_seconds, expires_at, finished_at, id, kind, progress, request,
        result, started_at, status, summary, total_is_exact]
      description: A job as it stands.
    JobPage:
      type: object
      properties:
        total: {type: string, pattern: '^[0-9]+$'}
        offset: {type: string, pattern: '^[0-9]+$'}
        next:
          anyOf:
          - {type: string}
          - {type: 'null'}
          description: The next page's URL, relative to the server; null at the end.
        items:
          type: array
          items: {$ref: '#/components/schemas/Job'}
      required: [items, next, offset, total]
      description: A page of jobs.
    ResultPage:
      type: object
      properties:
        total:
          anyOf:
          - {type: string, pattern: '^[0-9]+$'}
          - {type: 'null'}
          description: Null for searched solutions that have not been counted.
        offset: {type: string, pattern: '^[0-9]+$'}
        next:
          anyOf:
          - {type: string}
          - {type: 'null'}
          description: The next page's URL, relative to the server; null at the end.
        items:
          type: array
          items:
            oneOf:
            - {$ref: '#/components/schemas/Move'}
            - {$ref: '#/components/schemas/Solution'}
            - {$ref: '#/components/schemas/LengthCount'}
            - {$ref: '#/components/schemas/GradedItem'}
            - {$ref: '#/components/schemas/Finding'}
            - {$ref: '#/components/schemas/DistanceCount'}
      required: [items, next, offset, total]
      description: A page of a job's result.
    EventType:
      type: string
      enum: [job.succeeded, job.failed, job.cancelled]
    Event:
      type: object
      properties:
        cursor: {type: string}
        type: {$ref: '#/components/schemas/EventType'}
        job_id: {type: string}
        kind:
          type: string
          enum: [moves, solutions, count, verify, audit, distances]
        tag:
          anyOf:
          - {type: string}
          - {type: 'null'}
        at: {type: string, format: date-time}
      required: [at, cursor, job_id, kind, tag, type]
      description: A job has ended.
    EventPage:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Event'}
        next: {type: string, description: 'The URL of the events after these, relative to the server.
            It is never null.'}
      required: [items, next]
      description: Events, oldest first.
    Health:
      type: object
      properties:
        status: {type: string}
        version: {type: string}
      required: [status, version]
      description: The API is alive.
    Readiness:
      type: object
      properties:
        status: {type: string}
        worker_processes:
          type: object
          additionalProperties: {type: integer}
      required: [status, worker_processes]
      description: Jobs will run.
    GradedItem:
      type: object
      properties:
        index: {type: integer}
        id:
          type: [string, integer, 'null']
        disks:
          anyOf:
          - {type: integer}
          - {type: 'null'}
        meta:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: 'null'}
        verdict:
          anyOf:
          - {$ref: '#/components/schemas/Verdict'}
          - {type: 'null'}
        problem:
          anyOf:
          - {$ref: '#/components/schemas/Problem'}
          - {type: 'null'}
      required: [disks, id, index, meta, problem, verdict]
      description: One answer's verdict, or the problem that kept it from having one.
    Finding:
      type: object
      properties:
        row: {type: integer}
        line: {type: integer}
        code:
          type: string
          enum: [illegal, unfinished, cyclic, repeated, misnumbered]
        detail: {type: string}
      required: [code, detail, line, row]
      description: What is wrong with one row of a listing.
    Group:
      type: object
      properties:
        items: {type: integer}
        legal: {type: integer}
        solved: {type: integer}
        optimal: {type: integer}
        problems: {type: integer}
        doubtful: {type: integer, description: Items whose verdict has `doubts`.}
        key: {type: object, additionalProperties: true, description: 'Those values, by name.'}
        truncated: {type: integer}
        score:
          anyOf:
          - {type: number}
          - {type: 'null'}
          description: The mean of the items that have one.
      required: [doubtful, items, key, legal, optimal, problems, score, solved, truncated]
      description: The items that have the same values for a job's `group_by`.
    Summary:
      type: object
      description: Each kind has its own members.
      properties:
        count: {type: string, pattern: '^[0-9]+$'}
        digits: {type: string, pattern: '^[0-9]+$'}
        approx: {type: string}
        years: {type: string}
        items: {type: integer}
        legal: {type: integer}
        solved: {type: integer}
        optimal: {type: integer}
        problems: {type: integer}
        doubtful: {type: integer, description: Items whose verdict has `doubts`.}
        groups:
          type: array
          items: {$ref: '#/components/schemas/Group'}
        rows: {type: integer}
        valid: {type: integer}
        distinct: {type: integer}
        complete:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: Null if finding that out would take too long a search.
        unchecked_numbers: {type: integer, description: Rows whose numbers would take too long a search
            to check.}
        positions: {type: string, pattern: '^[0-9]+$'}
        farthest: {type: string, pattern: '^[0-9]+$', description: The largest distance.}
        example: {$ref: '#/components/schemas/Position'}
        mean: {type: string, description: 'The mean distance, as an exact fraction such as 14/3, or a
            whole number.'}
    Format:
      type: string
      enum: [json, text, ndjson, csv]
    MovesRequest:
      type: object
      properties:
        format:
          anyOf:
          - {$ref: '#/components/schemas/Format'}
          - {type: 'null'}
          description: '`json` is one page; the others stream the whole window.'
        template:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: 'null'}
          description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
            and {color} replaced. Default: {disk}{from}{to}.'
        header:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: CSV has a header row unless false. Solutions as text get two header lines if true.
        offset:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many items to skip. Default: 0.'
        limit:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
      additionalProperties: false
    PositionRequest:
      type: object
      properties:
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        step:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many moves have been made. Default: 0.'
        number:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Take this cycle-free solution, counted from 1, in place of `method`'s.
        moves:
          anyOf:
          - {type: string, maxLength: 8000000}
          - type: array
            items: {type: string}
          - {type: 'null'}
          description: Take these moves, such as `1AC 2AB`, in place of `number` or `method`. They must
            be legal, and need not reach the goal. Up to 100,000.
      additionalProperties: false
    PuzzleRequest:
      type: object
      properties:
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
      additionalProperties: false
    PuzzlesRequest:
      type: object
      properties:
        seed:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The same seed draws the same items, within a release. Default: a random one.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        distance:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'The exact number of moves from each start to the goal. Default: any.'
        min_distance:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'The fewest moves, in place of `distance`. Default: 1.'
        max_distance:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'The most moves, in place of `distance`. Default: any.'
        count:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many puzzles. Default: 1.'
        solution:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: 'Add each one''s shortest `moves`: up to 100,000 in all.'
      additionalProperties: false
    SolutionsRequest:
      type: object
      properties:
        format:
          anyOf:
          - {$ref: '#/components/schemas/Format'}
          - {type: 'null'}
          description: '`json` is one page; the others stream the whole window.'
        template:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: 'null'}
          description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
            and {color} replaced. Default: {disk}{from}{to}.'
        header:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: CSV has a header row unless false. Solutions as text get two header lines if true.
        offset:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many items to skip. Default: 0.'
        limit:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        min_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at least this many moves.
        max_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves.
        slack:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves over the shortest.
      additionalProperties: false
    CountRequest:
      type: object
      properties:
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        min_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at least this many moves.
        max_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves.
        slack:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves over the shortest.
      additionalProperties: false
    SampleRequest:
      type: object
      properties:
        format:
          anyOf:
          - {$ref: '#/components/schemas/Format'}
          - {type: 'null'}
          description: '`json` is one page; the others stream the whole window.'
        template:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: 'null'}
          description: 'The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size}
            and {color} replaced. Default: {disk}{from}{to}.'
        header:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: CSV has a header row unless false. Solutions as text get two header lines if true.
        seed:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The same seed draws the same items, within a release. Default: a random one.'
        count:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many to draw, with replacement. Default: 1.'
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        min_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at least this many moves.
        max_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves.
        slack:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves over the shortest.
      additionalProperties: false
    VerifyRequest:
      type: object
      properties:
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        template:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: 'null'}
          description: The shape of a move in the answer, if it is none of the built-in ones.
        charset:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: 'null'}
          description: 'The encoding of a file, such as shift_jis. Default: that of its Content-Type,
            or else Unicode, or else Windows-1252 with the doubt `encoding`.'
        extract:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: Grade the last move list in a longer reply.
        disk_numbers:
          anyOf:
          - type: string
            enum: [smallest_1, smallest_0, largest_1, largest_0]
          - {type: 'null'}
          description: 'How the answer numbers its disks. Default: smallest_1, which the verdict always
            uses.'
        on_illegal:
          anyOf:
          - type: string
            enum: [stop, skip]
          - {type: 'null'}
          description: '`skip` refuses an illegal move and plays on, as a game does. Default: stop.'
        trace:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: Add the position and distance after each of up to 10,000 moves.
        moves:
          anyOf:
          - {type: string}
          - type: array
            items: {}
          - {type: object}
          description: 'The answer: text, or a list of move objects, `[disk, from, to]`, `[from, to]`
            or strings.'
      additionalProperties: false
      required: [moves]
    MovesJob:
      type: object
      properties:
        offset:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many items to skip. Default: 0.'
        limit:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        kind: {type: string, const: moves, description: What the job does.}
        tag:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: Keeps this job apart from otherwise equal ones.
      additionalProperties: false
      required: [kind]
    SolutionsJob:
      type: object
      properties:
        offset:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many items to skip. Default: 0.'
        limit:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'How many items to give. Default: 1,000 for a JSON page, otherwise all.'
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        min_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at least this many moves.
        max_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves.
        slack:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves over the shortest.
        kind: {type: string, const: solutions, description: What the job does.}
        tag:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: Keeps this job apart from otherwise equal ones.
      additionalProperties: false
      required: [kind]
    CountJob:
      type: object
      properties:
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        min_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at least this many moves.
        max_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves.
        slack:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves over the shortest.
        kind: {type: string, const: count, description: What the job does.}
        tag:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: Keeps this job apart from otherwise equal ones.
      additionalProperties: false
      required: [kind]
    VerifyJob:
      type: object
      properties:
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        template:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: 'null'}
          description: The shape of a move in the answer, if it is none of the built-in ones.
        charset:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: 'null'}
          description: 'The encoding of a file, such as shift_jis. Default: that of its Content-Type,
            or else Unicode, or else Windows-1252 with the doubt `encoding`.'
        extract:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: Grade the last move list in a longer reply.
        disk_numbers:
          anyOf:
          - type: string
            enum: [smallest_1, smallest_0, largest_1, largest_0]
          - {type: 'null'}
          description: 'How the answer numbers its disks. Default: smallest_1, which the verdict always
            uses.'
        on_illegal:
          anyOf:
          - type: string
            enum: [stop, skip]
          - {type: 'null'}
          description: '`skip` refuses an illegal move and plays on, as a game does. Default: stop.'
        trace:
          anyOf:
          - {type: boolean}
          - {type: 'null'}
          description: Add the position and distance after each of up to 10,000 moves.
        kind: {type: string, const: verify, description: What the job does.}
        tag:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: Keeps this job apart from otherwise equal ones.
        items:
          anyOf:
          - type: array
            items: {}
          - {type: string}
          description: Up to 100,000 verify bodies, each with an optional `id` and `meta`, a flat object
            of up to 1 KB. The job's other fields are their defaults. An item of the wrong shape gets
            a problem in place of a verdict.
        group_by:
          anyOf:
          - type: array
            items: {type: string, maxLength: 200}
            maxItems: 8
          - {type: string}
          - {type: 'null'}
          description: 'For `summary.groups`: any of `disks`, `variant` and the keys of `meta`.'
        split_by:
          anyOf:
          - type: array
            items: {type: string, maxLength: 200}
            maxItems: 8
          - {type: string}
          - {type: 'null'}
          description: Makes `items` one table with a move in each row. Rows that agree in these columns
            are one answer, with their values as its `meta`.
      additionalProperties: false
      required: [kind, items]
    AuditJob:
      type: object
      properties:
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        min_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at least this many moves.
        max_length:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves.
        slack:
          anyOf:
          - {type: integer, minimum: 0}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: Only solutions of at most this many moves over the shortest.
        kind: {type: string, const: audit, description: What the job does.}
        tag:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: Keeps this job apart from otherwise equal ones.
        listing: {type: string, description: 'The rows, as text.'}
        charset:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: 'null'}
          description: 'The encoding of a file, such as shift_jis. Default: that of its Content-Type,
            or else Unicode, or else Windows-1252 with the doubt `encoding`.'
      additionalProperties: false
      required: [kind, listing]
    DistancesJob:
      type: object
      properties:
        source:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the first tower''s peg. Default: the first.'
        target:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: 'The label of the last tower''s peg. Default: the last.'
        variant:
          anyOf:
          - {$ref: '#/components/schemas/VariantName'}
          - {type: 'null'}
          description: 'The puzzle''s rules. Default: classic.'
        disks:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: 'All disks together: up to 1,000, or 300 in the colour variants. Required unless
            a position is given.'
        pegs:
          anyOf:
          - {type: integer, minimum: 0, maximum: 16}
          - {type: string, pattern: '^\s*\+?[0-9]+(\.0*)?\s*$'}
          - {type: 'null'}
          description: '3 to 16, or 3 in the colour variants. Default: 3.'
        labels:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 3
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: 'Peg names, left to right, such as L,C,R. Default: A, B, C and so on.'
        color_names:
          anyOf:
          - type: array
            items:
              anyOf:
              - {type: string, minLength: 1, maxLength: 32}
              - {type: integer}
            minItems: 2
            maxItems: 16
          - {type: string}
          - {type: 'null'}
          description: One name for each colour, such as yellow,blue. `{color}` in a template is then
            the name, each move gains `color_name`, and an answer may say 'the yellow disk'.
        allowed:
          anyOf:
          - type: array
            items:
              type: array
              items:
                anyOf:
                - {type: string}
                - {type: integer}
              minItems: 2
              maxItems: 2
            maxItems: 1000
          - {type: string}
          - {type: 'null'}
          description: 'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A.
            For classic and the colour variants. Default: all.'
        goal:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: Any legal position, in place of `target`.
        effective_rules:
          anyOf:
          - {type: object, additionalProperties: true}
          - {type: string}
          - {type: 'null'}
          description: 'Part of an echo. It changes nothing: use `allowed`.'
        start:
          anyOf:
          - type: array
            items:
              type: array
              items: {type: integer}
          - {type: string}
          - {type: 'null'}
          description: 'Any legal position, in place of `source`: each peg''s disks, bottom first, as
            [[3,2],[1],[]] or 3,2/1/.'
        method:
          anyOf:
          - {$ref: '#/components/schemas/Method'}
          - {type: 'null'}
          description: 'Which solution. Default: shortest.'
        kind: {type: string, const: distances, description: What the job does.}
        tag:
          anyOf:
          - {type: string, maxLength: 200}
          - {type: integer}
          - {type: 'null'}
          description: Keeps this job apart from otherwise equal ones.
      additionalProperties: false
      required: [kind]
    JobRequest:
      oneOf:
      - {$ref: '#/components/schemas/MovesJob'}
      - {$ref: '#/components/schemas/SolutionsJob'}
      - {$ref: '#/components/schemas/CountJob'}
      - {$ref: '#/components/schemas/VerifyJob'}
      - {$ref: '#/components/schemas/AuditJob'}
      - {$ref: '#/components/schemas/DistancesJob'}
      discriminator:
        propertyName: kind
        mapping: {moves: '#/components/schemas/MovesJob', solutions: '#/components/schemas/SolutionsJob',
          count: '#/components/schemas/CountJob', verify: '#/components/schemas/VerifyJob', audit: '#/components/schemas/AuditJob',
          distances: '#/components/schemas/DistancesJob'}
